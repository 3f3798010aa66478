import type { TemplateResult } from "lit";
import { changesQ } from "../core/view.js";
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
  /** Called at most frames, with the time since the last call. */
  draw(look: Look, seconds: number): void;
  /** Called at the other frames, to go on with work that the next drawing needs. */
  prepare?(): void;
}

/** Changes whenever Q has: a run's steps that only collect data leave it as it is. */
export function versionOfQ(run: Run): number {
  return run.view.totals.reduce(
    (sum, { activity }) => sum + (changesQ(activity) ? run.taken(activity) : 0),
    0,
  );
}

/** The pinned state, or the one under the pointer, or the agent's. */
export function chosenState({ pinned, pointed, show }: Stage): number[] {
  return pinned ?? pointed ?? show.picture.state;
}
