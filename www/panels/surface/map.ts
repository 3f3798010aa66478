// The flat views: values as colours, or the policy.

import type { Variable } from "../../core/types.js";
import { type Area, AXIS_ROOM, type Axis, COLOUR_BAR_ROOM } from "../../draw/axes.js";
import { arrow } from "../../draw/shapes.js";
import type { Paper } from "../../draw/sheet.js";
import type { Rows } from "./camera.js";
import { SIDE } from "./field.js";
import type { Projection } from "./projection.js";

/** Whether two variables are alike, as x and y are, so that their map should be square. */
export function areAlike([across, up]: Axis[]): boolean {
  return across.min === up.min && across.max === up.max;
}

export function mapArea({ width, height, look: { em } }: Paper, axes: Axis[]): Area {
  const [left, top] = [(AXIS_ROOM.left + 0.3) * em, 0.6 * em];
  const [right, bottom] = [width - COLOUR_BAR_ROOM * em, height - AXIS_ROOM.bottom * em];
  const spare = areAlike(axes) ? Math.max(0, right - left - (bottom - top)) / 2 : 0;
  return { left: left + spare, top, right: Math.max(left + 1, right - spare), bottom };
}

/** A camera that looks straight down. */
export function mapRows({ left, top, right, bottom }: Area): Rows {
  return [
    [right - left, 0, 0, left],
    [0, top - bottom, 0, bottom],
    [0, 0, -1, 0],
  ];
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
