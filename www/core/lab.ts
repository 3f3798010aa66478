import { checkFileSize, RawLab } from "../../build/qscape.js";
import { explanation } from "./trace.js";
import type {
  BellmanError,
  Config,
  Evaluation,
  Explanation,
  FullConfig,
  Settings,
  Stats,
  Vector,
} from "./types.js";
import { requireInit } from "./wasm.js";

const handles = new WeakMap<Lab, RawLab>();

/** @internal */
export function raw(lab: Lab): RawLab {
  const handle = handles.get(lab);
  if (!handle) throw new Error("This lab has been freed. Make a new Lab.");
  return handle;
}

/** One run of one method on one problem. It depends on its configuration alone. */
export class Lab {
  constructor(config: Config = {}) {
    requireInit();
    handles.set(this, config instanceof RawLab ? config : new RawLab(config));
  }

  /** Opens what `save` wrote. The run goes on exactly as the original would have. */
  static load(text: string): Lab {
    requireInit();
    if (typeof text !== "string")
      throw new Error(`text must be a string that save() gave, but is of type ${typeof text}.`);
    checkFileSize(text.length);
    return new Lab(RawLab.load(parseSaved(text)) as Config);
  }

  /** The run as JSON: its configuration, its step, and all that it has learned. */
  save(): string {
    const { format, version, engine, ...rest } = raw(this).save();
    const text = JSON.stringify({ format, version, engine, ...rest });
    checkFileSize(text.length);
    return text;
  }

  /** A copy, with every setting spelled out. `new Lab(lab.config)` repeats the run. */
  get config(): FullConfig {
    return raw(this).config();
  }

  /** Whether the run has reached its end, or has had to stop. */
  get done(): boolean {
    return raw(this).done();
  }

  /** Takes `n` steps, or fewer at the end. */
  advance(n = 1): void {
    raw(this).advance(n);
  }

  /** Works for about `ms` milliseconds toward the end or toward step `until`. It can pause inside a step. */
  work(ms: number, options: { until?: number } = {}): void {
    raw(this).work(ms, options);
  }

  /** Goes to the end of the run. */
  run(): void {
    raw(this).run();
  }

  /** Goes to a step, back or forward. The run is the same however it gets there. */
  seek(step: number): void {
    raw(this).seek(step);
  }

  /** Changes settings from this step on, and drops any later changes. Throws for one that needs a fresh start. */
  set(settings: Settings): void {
    raw(this).set(settings);
  }

  /** The last step, line by line, with the learner's own numbers. */
  explain(): Explanation {
    return explanation(this.stats().step, raw(this).explain());
  }

  /** The current estimate of Q. Input is clamped to the bounds. */
  q(state: Vector, action: Vector): number {
    return raw(this).q(state, action);
  }

  /** The value of the best action. */
  value(state: Vector): number {
    return raw(this).value(state);
  }

  /** The best action. */
  policy(state: Vector): number[] {
    return raw(this).policy(state);
  }

  /** Plays the greedy policy on fresh episodes: by default 100, with seed 0. */
  evaluate(options: { episodes?: number; seed?: number } = {}): Evaluation {
    return raw(this).evaluate(options);
  }

  /** How far Q is from its own targets. */
  bellmanError(): BellmanError {
    return raw(this).bellmanError();
  }

  stats(): Stats {
    return raw(this).stats();
  }

  /** Releases the lab's memory. Later calls throw, except to `free` itself. */
  free(): void {
    handles.get(this)?.free();
    handles.delete(this);
  }
}

function parseSaved(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new Error(
      `This is not a whole run that Qscape saved: it is not valid JSON (${(cause as Error).message}).`,
    );
  }
}
