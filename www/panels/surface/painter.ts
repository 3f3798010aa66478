// Paints the part of the surface panel that changes only with Q or with the view.

import type { Shape } from "../../core/view.js";
import { COLOUR_BAR_ROOM, drawColourBar } from "../../draw/axes.js";
import { paintGrid, signedRamp, valueRamp } from "../../draw/colours.js";
import { scale, type Xy } from "../../draw/shapes.js";
import { blank, Changes, type Paper } from "../../draw/sheet.js";
import type { Scene } from "../../scenes/index.js";
import { words } from "../../words.js";
import type { Camera } from "./camera.js";
import type { Field } from "./field.js";
import { drawArrows, drawMap, mapArea } from "./map.js";
import { drawPoints } from "./markers.js";
import { drawOverlay } from "./overlay.js";
import type { ColouredAxis, Projection } from "./projection.js";
import { drawRelief } from "./relief.js";

export type ViewName = keyof typeof words.surface.views;

export interface Subject {
  field: Field;
  shape: Shape;
  axes: ColouredAxis[];
  view: ViewName;
  camera: Camera;
  showsParts: boolean;
  landmarks: Scene["landmarks"];
}

export class Painter {
  readonly #layer = document.createElement("canvas");
  readonly #heat = document.createElement("canvas");
  readonly #overlay = document.createElement("canvas");
  readonly #layerInputs = new Changes();
  readonly #overlayInputs = new Changes();
  #overlayStamp = {};
  #projection: Projection | undefined;

  /** Copies the picture onto the paper, after painting it again if need be. */
  draw({ ctx, width, height, look }: Paper, subject: Subject): Projection | undefined {
    const { field, view, camera, showsParts } = subject;
    if (
      this.#layerInputs.since(
        width,
        height,
        look,
        field.version,
        field.surface,
        view,
        camera,
        showsParts,
      )
    ) {
      this.#projection = this.#paint(blank(this.#layer, width, height, look), subject);
    }
    ctx.drawImage(this.#layer, 0, 0, width, height);
    return this.#projection;
  }

  #paint(paper: Paper, subject: Subject): Projection | undefined {
    const { field, shape, axes, view, camera, showsParts, landmarks } = subject;
    const { surface, plane } = field;
    if (!surface || !plane) return;
    const { look } = paper;
    const area = mapArea(paper, axes);

    const size =
      view === "relief"
        ? [30 * look.em, 30 * look.em]
        : [area.right - area.left, area.bottom - area.top];
    if (this.#overlayInputs.since(...size, look, surface, showsParts)) {
      drawOverlay(
        blank(this.#overlay, size[0], size[1], look),
        surface,
        axes,
        showsParts,
        landmarks,
      );
      this.#overlayStamp = {};
    }

    // One action variable is shown as colour; two are arrows over the values.
    const coloursActions = view === "policy" && shape.action.length === 1;
    const valueName = plane.maximise ? words.surface.bestValue : words.surface.value;
    const bar = coloursActions ? shape.action[0] : { name: valueName, ...field.range };
    const ramp = coloursActions ? signedRamp : valueRamp;
    const heat = paintGrid(this.#heat, coloursActions ? surface.actions : field.values, bar, ramp);

    const projection =
      view === "relief"
        ? drawRelief(paper, camera, axes, field, {
            heat,
            overlay: this.#overlay,
            overlayStamp: this.#overlayStamp,
          })
        : drawMap(paper, area, axes, heat, this.#overlay);
    if (view === "policy" && !coloursActions)
      drawArrows(paper, projection, surface.actions, shape.action);
    const barLeft = view === "relief" ? paper.width - COLOUR_BAR_ROOM * look.em : area.right;
    drawColourBar(
      paper,
      barLeft,
      area.top,
      area.bottom,
      bar,
      ramp,
      coloursActions ? look.action : look.value,
    );

    if (showsParts) {
      const [across, up] = axes.map((axis) => scale(axis, 0, 1));
      const place = (_: unknown, i: number): Xy =>
        projection.toCanvas([across(surface.points[3 * i]), up(surface.points[3 * i + 1])]);
      drawPoints(paper.ctx, look, Array.from({ length: surface.points.length / 3 }, place));
    }
    return projection;
  }
}
