import type { Look } from "./look.js";

export type Context = CanvasRenderingContext2D;

/** All that drawing needs. Lengths are in CSS pixels. */
export interface Paper {
  ctx: Context;
  width: number;
  height: number;
  look: Look;
}

export function context(canvas: HTMLCanvasElement): Context {
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("This browser has no 2-D canvas.");
  return ctx;
}

/** Notices when any of a list of things is no longer the same. */
export class Changes {
  #last: unknown[] | undefined;

  since(...now: unknown[]): boolean {
    const last = this.#last;
    this.#last = now;
    return last?.length !== now.length || now.some((thing, index) => thing !== last[index]);
  }
}

/** A canvas that is sharp at any pixel ratio, and is redrawn only when its picture changes. */
export class Sheet {
  readonly canvas = document.createElement("canvas");
  readonly #changes = new Changes();

  /** A browser that is short of graphics memory may wipe its canvases. All are then drawn again. */
  static wipes = 0;

  constructor() {
    this.canvas.addEventListener("contextrestored", () => Sheet.wipes++);
  }

  /** Clears the canvas for drawing, unless its size and all the `inputs` are as last time. */
  open(look: Look, ...inputs: unknown[]): Paper | undefined {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (
      !this.#changes.since(width, height, look, Sheet.wipes, ...inputs) ||
      width === 0 ||
      height === 0
    )
      return;
    return blank(this.canvas, width, height, look);
  }

  describe(text: string): HTMLCanvasElement {
    this.canvas.role ??= "img";
    this.canvas.ariaLabel = text;
    return this.canvas;
  }
}

export function blank(canvas: HTMLCanvasElement, width: number, height: number, look: Look): Paper {
  const [columns, rows] = [width, height].map((length) =>
    Math.max(1, Math.round(length * look.pixelRatio)),
  );
  if (canvas.width !== columns || canvas.height !== rows)
    Object.assign(canvas, { width: columns, height: rows });
  const ctx = context(canvas);
  ctx.setTransform(columns / width, 0, 0, rows / height, 0, 0);
  ctx.clearRect(0, 0, width, height);
  ctx.lineCap = "round";
  ctx.lineJoin = "round";
  return { ctx, width, height, look };
}
