// Decides what the world shows. The eye can follow the learner only while it is slow; after
// that it gets the current policy in real time, or, while Q stands still, many tries at once.

import { changesQ, type Projection, type Transition } from "../core/view.js";
import { mix } from "../draw/shapes.js";
import { Changes } from "../draw/sheet.js";
import type { Picture } from "../scenes/index.js";
import type { Run } from "./run.js";

export type Mode = "own" | "crowd" | "policy" | "trial";

const TRAIL_LENGTH = 300;
const CROWD = { size: 1500, perFrame: 40 };
/** In seconds: the glide of a single step, and the rest at the end of an episode. */
const GLIDE = 0.25;
const REST = 0.7;

export class Show {
  mode: Mode = "own";
  picture: Picture;
  /** The audience's own choice, which holds until the run is next played or stepped. */
  wish: "policy" | "trial" | "still" | undefined;

  readonly #run: Run;
  readonly #start: number[];
  #trail: Transition[] = [];
  #crowd: Transition[] = [];
  #success: Transition[] = [];
  #marked: Projection | undefined;
  #markedAge = Infinity;
  #markedAt = 0;
  /** How far the picture is through the trail's last transition. Above 1 it is resting. */
  #phase = 1;
  #seenStep = -1;
  readonly #changes = new Changes();

  constructor(run: Run) {
    this.#run = run;
    this.#start = run.view.stepRollout().state;
    this.picture = this.#compose();
  }

  get isPlayingPolicy(): boolean {
    return (this.mode === "policy" || this.mode === "trial") && this.#isMoving;
  }

  get #isMoving(): boolean {
    return this.wish ? this.wish !== "still" : this.#run.isPlaying || this.#run.isOver;
  }

  tryFrom(state: number[]): void {
    this.wish = "trial";
    this.#enter("trial", state);
  }

  update(seconds: number): void {
    const mode = this.#chooseMode();
    if (mode !== this.mode) this.#enter(mode);
    if (mode === "own") this.#followLearner(seconds);
    else if (mode === "crowd") this.#gatherCrowd();
    else if (this.#isMoving) this.#playPolicy(seconds);
    this.#refreshMarks(seconds);
    this.#seenStep = this.#run.step;

    const phase = Math.min(1, this.#phase);
    if (this.#changes.since(this.#trail, this.#crowd, this.#marked, phase, mode))
      this.picture = this.#compose();
  }

  #chooseMode(): Mode {
    const run = this.#run;
    if (this.wish) return this.wish === "still" ? this.mode : this.wish;
    if (!run.isPlaying && !run.isOver && run.step === this.#seenStep) return this.mode;
    const activity = run.status.lastActivity;
    const hasPolicy = changesQ(activity);
    if (run.isOver) return hasPolicy ? "policy" : "crowd";
    if (activity === "fitting" || activity === "sweeping") return "policy";
    if (run.rate <= 3 * run.scene.stepsPerSecond) return "own";
    return hasPolicy ? "policy" : "crowd";
  }

  #enter(mode: Mode, state?: number[]): void {
    this.mode = mode;
    this.#run.view.restartRollout(state);
    this.#trail = [];
    this.#crowd = [];
    this.#phase = 1;
    this.#seenStep = -1;
  }

  #followLearner(seconds: number): void {
    const run = this.#run;
    if (run.step !== this.#seenStep) {
      const latest = run.view.trail(TRAIL_LENGTH);
      this.#trail = latest.slice(latest.slice(0, -1).findLastIndex(({ isLast }) => isLast) + 1);
      this.#phase = 0;
    }
    this.#phase = run.isPlaying ? run.credit : this.#phase + seconds / GLIDE;
  }

  #gatherCrowd(): void {
    const { view, step, isOver } = this.#run;
    if (step === this.#seenStep) return;
    const fresh = view.trail(
      isOver ? CROWD.size : Math.min(Math.abs(step - this.#seenStep), CROWD.perFrame),
    );
    this.#crowd = [...this.#crowd, ...fresh].slice(-CROWD.size);
    this.#success = view.lastSuccess();
  }

  #playPolicy(seconds: number): void {
    const { view, scene, isPlaying, isOver } = this.#run;
    this.#phase += seconds * scene.stepsPerSecond;
    while (this.#phase >= 1) {
      if (this.#trail.at(-1)?.isLast) {
        if (this.#phase < 1 + REST * scene.stepsPerSecond) return;
        if (this.wish === "trial") {
          this.wish = isPlaying || isOver ? undefined : "still";
          return;
        }
        this.#trail = [];
        this.#phase = 1;
      }
      this.#trail = [...this.#trail.slice(-TRAIL_LENGTH), view.stepRollout()];
      this.#phase -= 1;
    }
  }

  #refreshMarks(seconds: number): void {
    const { transitions } = this.#run.status.stats;
    this.#markedAge += seconds;
    if (transitions === this.#markedAt || this.#markedAge < 0.1) return;
    this.#marked = this.#run.view.markedShares();
    this.#markedAt = transitions;
    this.#markedAge = 0;
  }

  #compose(): Picture {
    const last = this.#trail.at(-1);
    const phase = Math.min(1, this.#phase);
    const isCrowd = this.mode === "crowd";
    const resting = this.#crowd.at(-1)?.state ?? this.#start;
    return {
      state: last ? last.state.map((from, index) => mix(from, last.next[index], phase)) : resting,
      action: last?.action ?? this.#run.view.shape.action.map(() => 0),
      phase,
      trail: this.#trail,
      ending: last?.isLast && phase === 1 ? last : undefined,
      crowd: this.#crowd,
      success: isCrowd ? this.#success : [],
      marked: isCrowd || this.mode === "own" ? this.#marked : undefined,
    };
  }
}
