// Keeps a sampled surface fresh, a few rows a frame, and eases from each sample to the next.

import type { Plane, Surface } from "../../core/view.js";
import { type Range, steadyRange } from "../../draw/colours.js";
import { clamp, mix } from "../../draw/shapes.js";
import { Changes } from "../../draw/sheet.js";
import type { Run } from "../../element/run.js";

export const SIDE = 65;
const SAMPLING_MS = 3;
/** In seconds: the least time between two samples, and the length of the glide to a new one. */
const INTERVAL = 0.12;
const GLIDE = 0.2;

export class Field {
  /** The newest whole sample, and the plane that it lies in. */
  surface: Surface | undefined;
  plane: Plane | undefined;
  /** What is shown now, on the way to the newest sample. */
  values = new Float32Array(SIDE * SIDE);
  range: Range = { min: 0, max: 1 };
  /** Goes up whenever there is something new to show. */
  version = 0;

  readonly #wanted = new Changes();
  readonly #stepped = new Changes();
  #sampling: Plane | undefined;
  #targetRange: Range | undefined;
  #glideLeft = 0;
  #age = 0;

  update(run: Run, plane: Plane, seconds: number): void {
    this.#age += seconds;
    const isUrgent = this.#wanted.since(run, plane);
    if (
      isUrgent ||
      (!this.#sampling && this.#age >= INTERVAL && this.#stepped.since(run, run.step))
    ) {
      run.view.beginSurface(plane, SIDE);
      this.#sampling = plane;
      this.#age = 0;
    }
    this.sample(run);
    if (this.#glideLeft > 0) this.#glide(Math.max(seconds, 1e-3));
  }

  sample(run: Run): void {
    const surface = this.#sampling && run.view.sampleSurface(SAMPLING_MS);
    if (surface) this.#accept(surface);
  }

  /** The shown height, from 0 to 1, at a place given in shares of the two axes. */
  heightAt(across: number, up: number): number {
    const [x, y] = [across, up].map((share) => clamp(share * (SIDE - 1), 0, SIDE - 1 - 1e-6));
    const corner = Math.floor(y) * SIDE + Math.floor(x);
    const along = (start: number) => mix(this.values[start], this.values[start + 1], x % 1);
    const value = mix(along(corner), along(corner + SIDE), y % 1);
    return clamp((value - this.range.min) / (this.range.max - this.range.min), 0, 1);
  }

  #accept(surface: Surface): void {
    const isSame = this.surface?.values.every((value, index) => value === surface.values[index]);
    this.surface = surface;
    this.plane = this.#sampling;
    this.#sampling = undefined;
    this.#targetRange = steadyRange(surface.values, this.#targetRange);
    this.version++;
    if (!isSame) this.#glideLeft = GLIDE;
  }

  #glide(seconds: number): void {
    const [target, range] = [this.surface?.values, this.#targetRange];
    if (!target || !range) return;
    const share = Math.min(1, seconds / this.#glideLeft);
    this.#glideLeft -= seconds;
    this.values = this.values.map((value, index) => mix(value, target[index], share));
    this.range =
      share === 1
        ? range
        : {
            min: mix(this.range.min, range.min, share),
            max: mix(this.range.max, range.max, share),
          };
    this.version++;
  }
}
