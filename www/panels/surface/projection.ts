import type { Xy } from "../../draw/shapes.js";
import type { Context } from "../../draw/sheet.js";
import { project, type Rows } from "./camera.js";
import { type Field, SIDE } from "./field.js";
import type { Raster } from "./raster.js";

/** Links places on the painted surface, in shares of its two axes, with points on the canvas. */
export class Projection {
  readonly #rows: Rows;
  readonly #field: Field;
  readonly #raster: Raster;

  constructor(rows: Rows, field: Field, raster: Raster) {
    this.#rows = rows;
    this.#field = field;
    this.#raster = raster;
  }

  toCanvas([across, up]: Xy): Xy {
    return project(this.#rows, across, up, this.#field.heightAt(across, up));
  }

  /** Nothing, if the point is off the surface. */
  fromCanvas(point: Xy): Xy | undefined {
    return this.#raster.placeAt(point);
  }

  /** Points on the canvas that follow the surface's ups and downs along a straight line. */
  drape(from: Xy, to: Xy): { place: Xy; point: Xy }[] {
    const isFlat = this.#rows[1][2] === 0;
    const pieces = isFlat
      ? 1
      : Math.ceil((Math.hypot(to[0] - from[0], to[1] - from[1]) * SIDE) / 1.5) || 1;
    return Array.from({ length: pieces + 1 }, (_, piece) => {
      const place: Xy = [
        from[0] + ((to[0] - from[0]) * piece) / pieces,
        from[1] + ((to[1] - from[1]) * piece) / pieces,
      ];
      return { place, point: this.toCanvas(place) };
    });
  }

  /** Adds a draped line to the current path, without the parts that a hill hides. */
  traceVisible(ctx: Context, from: Xy, to: Xy): void {
    let isPenDown = false;
    for (const { place, point } of this.drape(from, to)) {
      const [x, y] = this.fromCanvas(point) ?? place;
      const isVisible = Math.abs(x - place[0]) + Math.abs(y - place[1]) < 4 / SIDE;
      if (isVisible && isPenDown) ctx.lineTo(...point);
      else if (isVisible) ctx.moveTo(...point);
      isPenDown = isVisible;
    }
  }
}
