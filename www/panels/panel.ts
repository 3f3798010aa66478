import type { TemplateResult } from "lit";
import type { Look } from "../draw/look.js";
import type { Run } from "../element/run.js";
import type { Show } from "../element/show.js";

/** What the panels of one element share. */
export interface Stage {
  run: Run;
  show: Show;
  /** The state under the pointer, and the one that a click has pinned. */
  pointed?: number[];
  pinned?: number[];
  /** Asks for the text and the controls to be rendered again. */
  refresh(): void;
}

export interface Panel {
  template(): TemplateResult;
  /** Called at every frame, with the time since the last one. */
  draw(look: Look, seconds: number): void;
}

/** Changes whenever Q has: a run's steps that only collect data leave it as it is. */
export function versionOfQ(run: Run): number {
  const { activity } = run.locate(Math.max(0, run.step - 1)).phase;
  return activity === "learning" || activity === "fitting" ? run.step : 0;
}
