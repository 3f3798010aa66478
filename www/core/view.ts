// The element's private window on a lab. `src/web/view.rs` is the other side.

import { Lab, raw } from "./lab.js";
import type { Config, Evaluation, FullConfig, Stats, Variable } from "./types.js";

export type Activity = "learning" | "exploring" | "sampling" | "fitting";

export interface Shape {
  state: Variable[];
  action: Variable[];
  timeLimit: number;
}

export interface Phase {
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
}

export interface Status {
  stats: Stats;
  /** How much of an unfinished step is done. */
  stepProgress: number;
  /** The run is done, and its final policy has been scored. */
  isOver: boolean;
  readings: number;
  verdict: Evaluation | null;
  isSolved: boolean;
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
  /** The two variables that vary, counted through the state and then the action. */
  axes: [number, number];
  /** A state and an action in a row: where the other variables are held. */
  at: number[];
  /** Whether each state takes its best action instead. */
  maximise: boolean;
}

/** A square grid over a plane, row by row from the lowest. */
export interface Surface {
  values: Float32Array;
  actions: Float32Array;
  visited: Uint8Array;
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

/** The marked share of each cell over the first two state variables, row by row. */
export interface MarkedShares {
  columns: number;
  shares: Float32Array;
}

export type Measure = "return" | "bellmanError" | "modelSize";

export class View {
  readonly lab: Lab;
  readonly config: FullConfig;
  readonly shape: Shape;
  readonly phases: Phase[];
  readonly settings: Declaration[];

  constructor(config: Config) {
    this.lab = new Lab(config);
    this.config = this.lab.config;
    const { shape, phases, settings } = raw(this.lab).watch();
    this.shape = shape;
    this.phases = phases;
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

  markedShares(): MarkedShares | undefined {
    return raw(this.lab).markedShares();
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
