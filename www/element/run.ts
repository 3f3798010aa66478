// Drives a lab from the animation loop: a few milliseconds of work a frame, at the chosen pace.

import type { Config } from "../core/types.js";
import { type Activity, type Status, View } from "../core/view.js";
import { vector } from "../draw/format.js";
import { createScene, type Scene } from "../scenes/index.js";
import { defaultRate, type Speed } from "./pace.js";

export class Run {
  readonly view: View;
  readonly scene: Scene;
  status: Status;
  isPlaying = false;
  /** `starting` until it has reached its first step and said so; `broken` once its lab has thrown. */
  state: "starting" | "ready" | "broken" = "starting";
  /** The step at which this showing of the run ends. */
  readonly lastStep: number;
  /** Steps a second, as of the last frame; 0 while paused. */
  rate = 0;
  /** The part of a step that the clock has earned but the lab has not yet been asked for. */
  credit = 0;
  /** Whether the lab has had less time than its pace asks for. Drawing then gives way. */
  isBehind = false;
  /** The step that the lab is working toward. */
  #target = 0;

  constructor(config: Config, stopAt = Infinity) {
    this.view = new View(config);
    this.scene = createScene(this.view.config.problem, this.view.shape);
    this.status = this.view.status();
    this.lastStep = Math.min(stopAt, this.status.stats.totalSteps);
  }

  get step(): number {
    return this.status.stats.step;
  }

  get isOver(): boolean {
    const { isOver, stats } = this.status;
    return isOver || (this.step >= this.lastStep && this.step < stats.totalSteps);
  }

  /** The finished steps of one activity. */
  taken(activity: Activity): number {
    const { step, transitions } = this.status.stats;
    return activity === "fitting" || activity === "sweeping" ? step - transitions : transitions;
  }

  nameAction(action: number[]): string {
    return this.scene.actionNames?.[action[0]] ?? vector(action, this.view.shape.action);
  }

  /** The steps a second that a speed comes to at this point of the run. */
  rateAt(speed: Speed): number {
    if ("stepsPerSecond" in speed) return speed.stepsPerSecond;
    const { totals } = this.view;
    const total = totals.find(({ activity }) => activity === this.status.activity) ?? totals[0];
    return speed.times * defaultRate(total, this.taken(total.activity), this.scene.stepsPerSecond);
  }

  pause(): void {
    this.isPlaying = false;
    this.#target = this.step;
    this.credit = 0;
  }

  /** Works toward a step for about `ms`, and says whether it is there. */
  reach(step: number, ms: number): boolean {
    if (this.state !== "starting") return true;
    this.#aimAt(Math.max(step, this.#target));
    this.work(ms);
    return this.step >= this.#target || this.isOver;
  }

  /** Pauses, and asks for one more step. It is taken over the next frames. */
  queueStep(): void {
    if (this.isPlaying) this.pause();
    this.status = this.view.status();
    this.#aimAt(Math.max(this.#target, this.step) + 1);
  }

  /** Lets `seconds` pass at a speed, and works for at most about `ms`. */
  tick(seconds: number, speed: Speed, ms: number): void {
    // The page's own script may have moved the lab since the last frame.
    this.status = this.view.status();
    this.rate = 0;
    if (this.isPlaying) {
      this.rate = this.rateAt(speed);
      // Steps that the lab has no time for are forgiven, or it would rush to catch up later.
      this.credit = this.rate === Infinity ? this.lastStep : this.credit + this.rate * seconds;
      const earned = Math.floor(this.credit);
      this.credit -= earned;
      const phaseEnd = this.rate === Infinity ? Infinity : this.status.phaseEnd;
      if (earned > 0) this.#aimAt(Math.min(this.step + earned, phaseEnd));
    }
    this.work(ms);
    const isScoring = this.step === this.status.stats.totalSteps;
    this.isBehind = this.isPlaying && !this.isOver && (this.step < this.#target || isScoring);
  }

  #aimAt(step: number): void {
    this.#target = Math.min(step, this.lastStep);
  }

  work(ms: number): void {
    this.view.lab.work(ms, { until: this.#target });
    this.status = this.view.status();
  }
}
