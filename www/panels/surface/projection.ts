import type { Axis } from "../../draw/axes.js";
import type { Xy } from "../../draw/shapes.js";

export interface ColouredAxis extends Axis {
  colour: string;
}

/** Links places on the surface, in shares of its two axes, with places on the canvas. */
export interface Projection {
  toCanvas(shares: Xy): Xy;
  /** Nothing, if the point is off the surface. */
  fromCanvas(point: Xy): Xy | undefined;
}
