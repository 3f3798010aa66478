// What stands on the surface: dictionary points, the agent and its path, and the chosen state.

import type { Look } from "../../draw/look.js";
import { disc, line, stroke, type Xy } from "../../draw/shapes.js";
import type { Context } from "../../draw/sheet.js";

/** Every mark is white with a dark rim, which shows on any colour of the scale. */
const [WHITE, RIM] = ["#ffffff", "#101828"];

export function drawPoints(ctx: Context, { em }: Look, points: Xy[]): void {
  const radius = em * (points.length > 200 ? 0.1 : 0.2);
  ctx.beginPath();
  for (const [x, y] of points) {
    ctx.moveTo(x + radius, y);
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
  }
  stroke(ctx, `${RIM}b0`, 0.7 * radius);
  ctx.fillStyle = WHITE;
  ctx.fill();
}

export function drawAgent(ctx: Context, look: Look, paths: Xy[][], at: Xy): void {
  for (const path of paths) {
    line(ctx, path, WHITE, 0.28 * look.em);
    stroke(ctx, look.state, 0.14 * look.em);
  }
  disc(ctx, at, 0.42 * look.em, look.state);
  stroke(ctx, WHITE, 0.15 * look.em);
}

export function drawProbe(ctx: Context, { em }: Look, [x, y]: Xy, isPinned: boolean): void {
  const head: Xy = [x, isPinned ? y - 1.3 * em : y];
  if (isPinned) {
    line(ctx, [[x, y], head], WHITE, 0.26 * em);
    stroke(ctx, RIM, 0.12 * em);
  }
  disc(ctx, head, 0.42 * em, isPinned ? RIM : "#0000");
  if (!isPinned) stroke(ctx, RIM, 0.26 * em);
  stroke(ctx, WHITE, 0.13 * em);
}
