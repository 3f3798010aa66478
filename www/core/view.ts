// The element's private window on a lab. `src/web/view.rs` is the other side.

import type { Exhibit, Games } from "./exhibits.js";
import { Lab, raw } from "./lab.js";
import type { TraceLine } from "./trace.js";
import type { Accuracy, Config, Evaluation, FullConfig, Stats, Variable } from "./types.js";

export type Activity = "learning" | "exploring" | "sampling" | "fitting" | "sweeping";

export const changesQ = (activity: Activity): boolean =>
  activity !== "exploring" && activity !== "sampling";

export interface Shape {
  state: Variable[];
  action: Variable[];
  timeLimit: number;
  /** Whether the first two state variables are the cosine and the sine of one angle. */
  hasAngle: boolean;
}

/** An activity, with all its steps in the run. */
export interface Total {
  activity: Activity;
  steps: number;
}

export interface Declaration {
  path: string;
  label: string;
  help: string;
  allowed: string;
  range: { low: number; high: number; includesHigh: boolean; whole: boolean } | null;
  choices: (string | boolean)[];
  value: unknown;
  /** False where other settings leave this one without effect. */
  applies: boolean;
  /** Whether it can change in mid-run. */
  live: boolean;
}

export interface Status {
  stats: Stats;
  /** How much of an unfinished step is done. */
  stepProgress: number;
  /** The run is done, and its final policy has been scored. */
  isOver: boolean;
  readings: number;
  /** The newest reading of each chart. */
  latest: Record<"return" | "bellmanError" | "modelSize", number | null>;
  verdict: Evaluation | null;
  /** Null without a verdict, and for a problem that sets no standard. */
  isSolved: boolean | null;
  /** What the next step does, what the last one did, and the step at which that next changes. */
  activity: Activity;
  lastActivity: Activity;
  phaseEnd: number;
  /** Whether the last step's lines are at hand, with no need to take it again. */
  isTraced: boolean;
  /** These go up with every new change, and with every change of settings up to this step. */
  course: number;
  retunings: number;
}

export interface Transition {
  state: number[];
  action: number[];
  next: number[];
  reward: number;
  terminal: boolean;
  isLast: boolean;
  isGoal: boolean;
}

export interface Plane {
  /** The two variables that vary, counted through the state's coordinates and then the action. */
  axes: [number, number];
  /** For each of them, the values at the picture's two edges. */
  ranges: [number, number][];
  /** Where the other variables are held. */
  at: number[];
  /** Whether each state takes its best action instead. */
  maximise: boolean;
}

/** A square grid over a plane, row by row from the lowest. */
export interface Surface {
  values: Float32Array;
  actions: Float32Array;
  visited: Uint8Array;
  /** x, y, … of the best action, where one axis is a state and the other an action. */
  ridge: Float64Array;
  /** x, y, … */
  points: Float64Array;
  /** x₁, y₁, x₂, y₂, … */
  lines: Float64Array;
}

export interface Slice {
  values: Float64Array;
  action: number[];
  value: number;
}

/** A number for each cell over the first two state variables, row by row from the lowest. */
export interface Projection {
  columns: number;
  values: number[];
}

export type Measure = "return" | "bellmanError" | "normalisedError" | "modelSize" | "trueError";

export type RunEvent = "goal" | "crash" | "surprise" | "reshaping";

/** Surfaces are sampled side by side. */
export const SLOTS = { surface: 0, besideTruth: 1, truth: 2 };

export interface Setup {
  config: Omit<FullConfig, "changes">;
  settings: Declaration[];
}

export class View {
  readonly lab: Lab;
  readonly shape: Shape;
  /** The state's degrees of freedom, over which pictures are drawn. */
  readonly coordinates: Variable[];
  /** The run's plan, and the same with each activity only once. */
  readonly phases: Total[];
  readonly totals: Total[];

  /** Readings are what the charts show. They can take as long as the learning. */
  constructor(config: Config, takesReadings: boolean) {
    this.lab = new Lab(config);
    const { shape, coordinates, phases, totals } = raw(this.lab).watch(takesReadings);
    this.shape = shape;
    this.coordinates = coordinates;
    this.phases = phases;
    this.totals = totals;
  }

  /** The settings as they are at this step. */
  setup(): Setup {
    return raw(this.lab).setup();
  }

  /** Goes to the checkpoint from which a step is the least work away. */
  approach(step: number): void {
    raw(this.lab).approach(step);
  }

  /** Works for about `ms`, and says whether it has come to a step with the event. */
  search(event: RunEvent, until: number, ms: number): boolean {
    return raw(this.lab).search(event, until, ms);
  }

  intervene(kind: "action" | "state" | "shove", numbers: number[]): void {
    raw(this.lab).intervene(kind, numbers);
  }

  lines(): TraceLine[] {
    return raw(this.lab).explain();
  }

  /** Makes pictures show Q after only so many of the last step's changes to it. */
  showChanges(changes: number | undefined): void {
    raw(this.lab).showChanges(changes);
  }

  /** Q along the first action variable, through a state and an action in a row. */
  curve(input: number[], changes: number, count: number): number[] {
    return [...raw(this.lab).curve(Float64Array.from(input), changes, count)];
  }

  /** Works on Q* for about `ms`. It has an accuracy once it is finished. */
  findTruth(ms: number): { share: number; accuracy: Accuracy | null } {
    return raw(this.lab).findTruth(ms);
  }

  trueQ(state: number[], action: number[]): number | undefined {
    return raw(this.lab).trueQ(Float64Array.from(state), Float64Array.from(action));
  }

  status(): Status {
    return raw(this.lab).status();
  }

  /** The learner's latest transitions, oldest first. */
  trail(count: number): Transition[] {
    return this.#transitions(raw(this.lab).trail(count));
  }

  lastSuccess(): Transition[] {
    return this.#transitions(raw(this.lab).lastSuccess());
  }

  restartRollout(state?: number[]): void {
    raw(this.lab).restartRollout(state && Float64Array.from(state));
  }

  /** Takes the given action, or else the policy's. */
  stepRollout(action?: number[]): Transition {
    return this.#transitions(raw(this.lab).stepRollout(action && Float64Array.from(action)))[0];
  }

  shoveRollout(by: number[]): void {
    raw(this.lab).shoveRollout(Float64Array.from(by));
  }

  /** A whole episode of the policy. With a `first` action, it is the one that Q(s, a) predicts. */
  playOut(state: number[], first?: number[]): Transition[] {
    return this.#transitions(
      raw(this.lab).playOut(Float64Array.from(state), first && Float64Array.from(first)),
    );
  }

  beginSurface(slot: number, plane: Plane, side: number): void {
    raw(this.lab).beginSurface(slot, plane, side);
  }

  sampleSurface(slot: number, ms: number): Surface | undefined {
    return raw(this.lab).sampleSurface(slot, ms);
  }

  slice(state: number[], side: number): Slice {
    return raw(this.lab).slice(Float64Array.from(state), side);
  }

  exhibits(state: number[]): Exhibit[] {
    return raw(this.lab).exhibits(Float64Array.from(state));
  }

  games(state: number[], count: number): Games | null {
    return raw(this.lab).games(Float64Array.from(state), count);
  }

  markedShares(): Projection | undefined {
    return raw(this.lab).markedShares() ?? undefined;
  }

  visits(): Projection {
    return raw(this.lab).visits();
  }

  /** x, y, … */
  crashSites(): Float32Array {
    return raw(this.lab).crashSites();
  }

  /** Plays for about `ms`, and gives ten trials of one policy once they are all over. */
  playTrials(ms: number): Transition[] | undefined {
    const numbers = raw(this.lab).playTrials(ms);
    return numbers && this.#transitions(numbers);
  }

  drawChart(canvas: HTMLCanvasElement, measure: Measure, style: object): void {
    raw(this.lab).drawChart(canvas, measure, style);
  }

  #transitions(numbers: Float64Array): Transition[] {
    const transitions: Transition[] = [];
    let read = 0;
    const take = (variables: Variable[]) => variables.map(() => numbers[read++]);
    while (read < numbers.length) {
      transitions.push({
        state: take(this.shape.state),
        action: take(this.shape.action),
        next: take(this.shape.state),
        reward: numbers[read++],
        terminal: numbers[read++] === 1,
        isLast: numbers[read++] === 1,
        isGoal: numbers[read++] === 1,
      });
    }
    return transitions;
  }
}
