// What lies flat on the surface in every view: places without data, tree cells and landmarks.

import type { Surface } from "../../core/view.js";
import type { Axis } from "../../draw/axes.js";
import { paintGrid } from "../../draw/colours.js";
import { fade } from "../../draw/look.js";
import { scale, stroke, trace } from "../../draw/shapes.js";
import type { Paper } from "../../draw/sheet.js";
import type { Scene } from "../../scenes/index.js";

/** Opaque for 0, clear for 1. */
const stencilRamp = new Uint8ClampedArray(1024).fill(255, 0, 4);
let stencil: HTMLCanvasElement | undefined;

export function drawOverlay(
  paper: Paper,
  surface: Surface,
  axes: Axis[],
  showsParts: boolean,
  landmarks: Scene["landmarks"],
): void {
  const { ctx, width, height, look } = paper;
  const [x, y] = [scale(axes[0], 0, width), scale(axes[1], height, 0)];
  if (surface.visited.includes(0)) hatch(paper, surface.visited);
  if (showsParts) {
    const { lines } = surface;
    ctx.beginPath();
    for (let i = 0; i < lines.length; i += 4) {
      trace(ctx, [
        [x(lines[i]), y(lines[i + 1])],
        [x(lines[i + 2]), y(lines[i + 3])],
      ]);
    }
    stroke(ctx, "#10182859", 0.075 * look.em);
  }
  landmarks?.(paper, x, y);
}

function hatch({ ctx, width, height, look }: Paper, visited: Uint8Array): void {
  ctx.fillStyle = fade(look.groundDeep, 0.55);
  ctx.fillRect(0, 0, width, height);
  ctx.beginPath();
  for (let left = -height; left < width; left += 0.7 * look.em) {
    trace(ctx, [
      [left, height],
      [left + height, 0],
    ]);
  }
  stroke(ctx, fade(look.groundDeep, 0.75), 0.1 * look.em);

  stencil ??= document.createElement("canvas");
  ctx.globalCompositeOperation = "destination-in";
  ctx.drawImage(paintGrid(stencil, visited, { min: 0, max: 1 }, stencilRamp), 0, 0, width, height);
  ctx.globalCompositeOperation = "source-over";
}
