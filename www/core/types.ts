// The public types. docs/settings.md lists every setting with its range and default.

/** A state or an action, in the problem's own units. */
export type Vector = readonly number[] | Float64Array | Float32Array;

/** A number that changes as the run goes on. */
export interface Schedule {
  kind?: "geometric" | "exponential";
  from?: number;
  to?: number;
  hold?: number;
  rate?: number;
}

export interface ProblemConfig {
  kind?: "mountain-car" | "cart-pendulum" | "rocket";
  timeLimit?: number;
  dt?: number;
  /** Each problem's physical constants and rewards. */
  [setting: string]: unknown;
}

export interface MethodConfig {
  kind?: "kq" | "fitted-q";
  gamma?: number;
  candidates?: number;

  steps?: number;
  explore?: number | Schedule;
  exploreAction?: "uniform" | "extremes";
  exploreBlock?: number;
  bandwidth?: number | readonly number[];
  update?: "two-point" | "semi-gradient";
  alpha?: number | Schedule;
  beta?: number | Schedule;
  budget?: number | Schedule;
  lambda?: number;

  iterations?: number;
  ensemble?: number;
  centring?: number;
  data?: {
    source?: "halton" | "random" | "apl";
    transitions?: number;
    keepPerCell?: number;
    splits?: number | readonly number[];
    timeLimited?: boolean;
  };
  tree?: {
    split?: "random" | "min-sse" | "kd-median";
    leaf?: "linear" | "constant";
    minLeaf?: number;
    minParent?: number;
    purity?: number;
  };
}

export interface Config {
  preset?: string;
  /** An integer from 0 to 2⁵³ − 1. Without one, a random seed is drawn. */
  seed?: number;
  problem?: ProblemConfig;
  method?: MethodConfig;
}

/** A configuration with every setting spelled out. */
export interface FullConfig extends Config {
  seed: number;
  problem: ProblemConfig & Required<Pick<ProblemConfig, "kind">>;
  method: MethodConfig & Required<Pick<MethodConfig, "kind" | "gamma">>;
}

export interface Preset {
  name: string;
  title: string;
  description: string;
}

export interface Variable {
  name: string;
  min: number;
  max: number;
  discrete: boolean;
}

export interface Outcome {
  next: number[];
  reward: number;
  /** The episode ended by itself. Running out of time is not terminal. */
  terminal: boolean;
  success: boolean;
}

export interface Problem {
  readonly state: Variable[];
  readonly action: Variable[];
  readonly timeLimit: number;
  start(random?: () => number): number[];
  step(state: Vector, action: Vector, random?: () => number): Outcome;
}

export interface Evaluation {
  /** Undiscounted. */
  meanReturn: number;
  successRate: number;
  meanSteps: number;
}

export interface Stats {
  /** Finished steps. A step is one transition, or one iteration of fitting. */
  step: number;
  totalSteps: number;
  transitions: number;
  goals: number;
  /** Dictionary points, or nodes of the newest tree. */
  modelSize: number;
  /** Why the run ended early, and which setting to change. */
  stopped: { reason: string; message: string } | null;
}
