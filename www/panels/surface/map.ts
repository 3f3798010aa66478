// The flat views: values as colours, or the policy.

import type { Variable } from "../../core/types.js";
import { type Area, AXIS_ROOM, COLOUR_BAR_ROOM, drawAxes } from "../../draw/axes.js";
import { arrow, mix } from "../../draw/shapes.js";
import type { Paper } from "../../draw/sheet.js";
import { SIDE } from "./field.js";
import type { ColouredAxis, Projection } from "./projection.js";

/** A map of two like variables, such as x and y, is square. */
export function mapArea(
  { width, height, look: { em } }: Paper,
  [across, up]: ColouredAxis[],
): Area {
  const [left, top] = [(AXIS_ROOM.left + 0.3) * em, 0.6 * em];
  const [right, bottom] = [width - COLOUR_BAR_ROOM * em, height - AXIS_ROOM.bottom * em];
  const isSquare = across.min === up.min && across.max === up.max;
  const spare = isSquare ? Math.max(0, right - left - (bottom - top)) / 2 : 0;
  return { left: left + spare, top, right: Math.max(left + 1, right - spare), bottom };
}

export function drawMap(
  paper: Paper,
  area: Area,
  axes: ColouredAxis[],
  heat: HTMLCanvasElement,
  overlay: HTMLCanvasElement,
): Projection {
  const { left, top, right, bottom } = area;
  const [width, height] = [right - left, bottom - top];
  // The outer samples lie on the bounds, so only half of their pixels is inside.
  paper.ctx.drawImage(heat, 0.5, 0.5, SIDE - 1, SIDE - 1, left, top, width, height);
  paper.ctx.drawImage(overlay, left, top, width, height);
  drawAxes(paper, area, axes[0], axes[1], [axes[0].colour, axes[1].colour]);
  return {
    toCanvas: ([across, up]) => [mix(left, right, across), mix(bottom, top, up)],
    fromCanvas: ([x, y]) =>
      x < left || x > right || y < top || y > bottom
        ? undefined
        : [(x - left) / width, (bottom - y) / height],
  };
}

/** A policy with two action variables, as a field of arrows. */
export function drawArrows(
  { ctx }: Paper,
  projection: Projection,
  actions: Float32Array,
  variables: Variable[],
): void {
  const SPACING = 4;
  const gap = SPACING / (SIDE - 1);
  const room = Math.abs(projection.toCanvas([0, gap])[1] - projection.toCanvas([0, 0])[1]);
  for (let row = SPACING / 2; row < SIDE; row += SPACING) {
    for (let column = SPACING / 2; column < SIDE; column += SPACING) {
      const first = (row * SIDE + column) * variables.length;
      const [dx, dy] = [0, 1].map(
        (axis) => (0.4 * room * actions[first + axis]) / variables[axis].max,
      );
      const [x, y] = projection.toCanvas([column / (SIDE - 1), row / (SIDE - 1)]);
      arrow(ctx, [x - dx, y + dy], [x + dx, y - dy], "#ffffff", 0.1 * room);
    }
  }
}
