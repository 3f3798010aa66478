import type { TemplateResult } from "lit";
import type { Range } from "../draw/colours.js";
import type { Look } from "../draw/look.js";
import type { Commands } from "../element/commands.js";
import type { Run } from "../element/run.js";
import type { Show } from "../element/show.js";
import type { Walk } from "../element/walk.js";
import type { Viewpoint } from "./surface/viewpoint.js";

/** What the panels of one element share. */
export interface Stage {
  run: Run;
  show: Show;
  walk: Walk;
  viewpoint: Viewpoint;
  commands: Commands;
  /** The state under the pointer, and the one that a click has pinned. */
  pointed?: number[];
  pinned?: number[];
  /** The reader's choice in the figures panel. */
  figure?: string;
  /** The range of the surface’s own values, and the one that it shares with runs beside it. */
  ownRange?: Range;
  sharedRange?: Range;
  /** Whether the reader may leave for another run. */
  hasPicker?: boolean;
  /** Asks for the text and the controls to be rendered again. */
  refresh(): void;
}

export interface Panel {
  template(): TemplateResult;
  /** Called at most frames, with the time since the last call. */
  draw(look: Look, seconds: number): void;
  /** Whether it is partway through a picture, and so wants the very next frame. */
  readonly isUnfinished?: boolean;
}

/** The pinned state, or the one under the pointer, or the agent's. */
export function chosenState({ pinned, pointed, show }: Stage): number[] {
  return pinned ?? pointed ?? show.picture.state;
}
