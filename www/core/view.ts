// The element's private window on a lab. `src/web/view.rs` is the other side.

import type { Exhibit, Games } from "./exhibits.js";
import { Lab, raw } from "./lab.js";
import type { Config, Evaluation, FullConfig, Stats, Variable } from "./types.js";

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
  choices: (string | boolean)[];
  value: unknown;
  /** False where other settings leave this one without effect. */
  applies: boolean;
}

export interface Status {
  stats: Stats;
  /** How much of an unfinished step is done. */
  stepProgress: number;
  /** The run is done, and its final policy has been scored. */
  isOver: boolean;
  readings: number;
  verdict: Evaluation | null;
  /** Null without a verdict, and for a problem that sets no standard. */
  isSolved: boolean | null;
  /** What the next step does, what the last one did, and the step at which that next changes. */
  activity: Activity;
  lastActivity: Activity;
  phaseEnd: number;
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

export type Measure = "return" | "bellmanError" | "normalisedError" | "modelSize";

export class View {
  readonly lab: Lab;
  readonly config: FullConfig;
  readonly shape: Shape;
  /** The state's degrees of freedom, over which pictures are drawn. */
  readonly coordinates: Variable[];
  readonly totals: Total[];
  readonly settings: Declaration[];

  constructor(config: Config) {
    this.lab = new Lab(config);
    this.config = this.lab.config;
    const { shape, coordinates, totals, settings } = raw(this.lab).watch();
    this.shape = shape;
    this.coordinates = coordinates;
    this.totals = totals;
    this.settings = settings;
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

  stepRollout(): Transition {
    return this.#transitions(raw(this.lab).stepRollout())[0];
  }

  beginSurface(plane: Plane, side: number): void {
    raw(this.lab).beginSurface(plane, side);
  }

  sampleSurface(ms: number): Surface | undefined {
    return raw(this.lab).sampleSurface(ms);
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
