// The interface's words. Settings' labels and help are declared in Rust, beside their ranges.

import type { Evaluation, Stats } from "./core/types.js";
import { count, figure } from "./draw/format.js";

const plural = (number: number, noun: string) =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const words = {
  loading: "Starting…",
  cannotStart: (cause: string) => `Qscape cannot start here: ${cause}`,

  play: "Play",
  pause: "Pause",
  step: "Step",
  reset: "Reset",
  newSeed: "New seed",
  anotherSeed: "Try another seed",
  speed: "Speed",
  slow: "slow",
  max: "max",
  stepsPerSecond: (rate: number) => `${rate < 10 ? figure(rate, 2) : count(rate)} steps a second`,
  demos: "Demo",
  shortTitles: {
    "mountain-car-kq": "Car",
    "cart-pendulum-trees": "Pendulum",
    "rocket-trees": "Rocket",
  } as Record<string, string>,

  phase: { learning: "Learning", exploring: "Exploring", sampling: "Sampling", fitting: "Fitting" },
  progress: (done: number, steps: number) => `${count(done)} of ${count(steps)}`,
  now: {
    unstarted: "The agent knows nothing yet: Q is 0 everywhere. Press Play or Step.",
    catchingUp: (step: number) => `Learning up to step ${count(step)}…`,
    learning: ({ goals }: Stats) =>
      goals === 0
        ? "The agent tries actions, partly at random, and corrects Q after every step."
        : `The agent has reached the goal ${plural(goals, "time")}, and every step spreads that news across Q.`,
    exploring: ({ goals }: Stats) =>
      `The agent collects experience by acting at random, with ${plural(goals, "goal")} so far.`,
    avoiding: ({ goals }: Stats) =>
      `The agent explores at random but never repeats a move that ended badly, with ${plural(goals, "goal")} so far.`,
    sampling: () =>
      "The agent tries one action from each of many evenly spread states, and notes what happens.",
    fitting: (iteration: number) =>
      `Tree ${count(iteration)} is growing from the stored transitions, and will look ${plural(iteration, "step")} ahead.`,
    scoring: "Learning is over, and the final policy is being tested.",
    explored: ({ transitions, goals }: Stats) =>
      `Exploration is over: ${plural(goals, "goal")} in ${plural(transitions, "transition")}, and nothing was fitted.`,
    solved: (score: Evaluation) => `Solved: ${describeScore(score)}`,
    unsolved: (score: Evaluation) => `Not solved this time: ${describeScore(score)}`,
    stopped: (message: string) => `The run stopped. ${message}`,
    held: (step: number) => `This run ends at step ${count(step)}. Press Play to see it again.`,
  },

  world: {
    title: "World",
    own: "the learner’s own moves",
    crowd: "many of the learner’s tries at once",
    policy: "the current policy, in real time",
    finalPolicy: "the final policy, in real time",
    trial: "the current policy, from the chosen state",
    watch: "Watch the policy",
    hold: "Hold still",
    state: "state",
    action: "action",
    reward: "reward",
    start: "start",
    dock: "dock",
    goal: "goal",
    balanced: "balanced",
    marked: "marked",
    docked: "last dock",
  },

  surface: {
    title: "Q-surface",
    view: "View",
    views: { relief: "3-D", map: "Map", policy: "Policy" },
    shows: "Value shown",
    best: "Best action",
    chosen: "Chosen action",
    bestValue: "max Q",
    value: "Q",
    parts: { kq: "dictionary points", "fitted-q": "tree cells" },
    unvisited: "no data",
    description: (what: string, across: string, up: string) =>
      `${what} over ${across} and ${up}. Arrow keys move the pinned state; with Shift they turn the view.`,
  },

  slice: {
    title: "Q(s, ·)",
    agent: "at the agent",
    pointed: "at the pointer",
    pinned: "pinned",
    hint: "Point at the surface, and click to pin.",
    try: "Try from here",
    unpin: "Unpin",
    best: "best",
    description: (state: string, action: string) =>
      `Q for every action at state ${state}. The best action is ${action}.`,
  },

  charts: {
    titles: { return: "Return", bellmanError: "Bellman error", modelSize: "Model size" },
    greedy: "greedy",
    exploring: "exploring",
    help: {
      return:
        "The sum of an episode’s rewards: for the greedy policy, and for the learner’s own exploring episodes.",
      bellmanError: "How far Q is from its own targets, on a fixed set of transitions.",
      modelSize: "How much the learner stores to represent Q.",
    },
    sizes: { kq: "points", "fitted-q": "nodes" } as Record<string, string>,
    transitionsLabel: "steps",
    iterationsLabel: "iterations",
    standardLabel: "solved at",
    description: (title: string) => `Chart: ${title}, over the run`,
  },

  settings: {
    title: "Settings",
    note: "A change starts the run afresh.",
    groups: { method: "Method", problem: "Problem" },
  },
};

function describeScore({ meanReturn, successRate, meanSteps }: Evaluation): string {
  const successes = `${count(100 * successRate)}% of test episodes`;
  return `the final policy succeeds in ${successes}, with a mean return of ${figure(meanReturn)} over ${count(meanSteps)} steps.`;
}
