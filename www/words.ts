// The interface's words. Settings' labels and help are declared in Rust, beside their ranges.

import type { Games } from "./core/exhibits.js";
import type { Accuracy, Evaluation, Stats } from "./core/types.js";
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
  more: "More",
  moreDemos: "More demos",
  tuned: "More problems",
  published: "As published",
  method: "Method",
  methods: {
    tabular: "Table",
    "nadaraya-watson": "Kernel smoothing",
    kq: "KQ-Learning",
    "fitted-q": "Fitted Q, trees",
    "value-iteration": "Value iteration",
  },
  shortTitles: {
    "mountain-car-kq": "Car",
    "cart-pendulum-trees": "Pendulum",
    "rocket-trees": "Rocket",
  } as Record<string, string>,

  phase: {
    learning: "Learning",
    exploring: "Exploring",
    sampling: "Sampling",
    fitting: "Fitting",
    sweeping: "Sweeping",
  },
  progress: (done: number, steps: number) => `${count(done)} of ${count(steps)}`,
  now: {
    unstarted: "The agent knows nothing yet: Q is the same everywhere. Press Play or Step.",
    catchingUp: (step: number) => `Learning up to step ${count(step)}…`,
    learning: ({ goals }: Stats) =>
      goals === 0
        ? "The agent tries actions, partly at random, and corrects Q after every step."
        : `The agent has reached the goal ${plural(goals, "time")}, and every step spreads that news across Q.`,
    exploring: ({ goals }: Stats) =>
      `The agent collects experience by acting at random, with ${plural(goals, "goal")} so far.`,
    avoiding: ({ goals }: Stats) =>
      `The agent explores at random but never repeats a move that ended badly, with ${plural(goals, "goal")} so far.`,
    guided: ({ goals }: Stats) =>
      `The agent collects more experience, mostly by following its last trees, with ${plural(goals, "goal")} so far.`,
    sweeping: (sweep: number) =>
      `Sweep ${count(sweep)} updates every grid point from the problem’s own model, and looks ${plural(sweep, "step")} ahead.`,
    sampling: () =>
      "The agent tries one action from each of many evenly spread states, and notes what happens.",
    fitting: (iteration: number) =>
      `Tree ${count(iteration)} is growing from the stored transitions, and will look ${plural(iteration, "step")} ahead.`,
    scoring: "Learning is over, and the final policy is being tested.",
    explored: ({ transitions, goals }: Stats) =>
      `Exploration is over: ${plural(goals, "goal")} in ${plural(transitions, "transition")}, and nothing was fitted.`,
    finished: (score: Evaluation) => `Finished: ${describeScore(score)}`,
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
    upright: "upright",
    lineCost: "cost of a step: x²",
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
    axes: ["First axis", "Second axis"],
    ridge: "best action",
    parts: {
      tabular: "cells",
      "nadaraya-watson": "cards",
      kq: "dictionary points",
      "fitted-q": "tree cells",
    } as Record<string, string | undefined>,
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
    normalised: "÷ ‖Q‖",
    help: {
      return:
        "The sum of an episode’s rewards: for the greedy policy, and for the learner’s own exploring episodes.",
      bellmanError: "How far Q is from its own targets, on a fixed set of transitions.",
      normalisedError:
        "Normalise as the slides do: half the mean squared error, over the kernel norm of Q.",
      modelSize: "How much the learner stores to represent Q.",
    },
    sizes: {
      tabular: "entries",
      "nadaraya-watson": "cards",
      kq: "points",
      "fitted-q": "nodes",
      "value-iteration": "points",
    } as Record<string, string>,
    transitionsLabel: "steps",
    iterationsLabel: "iterations",
    sweepsLabel: "sweeps",
    standardLabel: "solved at",
    description: (title: string) => `Chart: ${title}, over the run`,
  },

  model: {
    title: "What it stores",
    tabs: { tree: "Tree", penaltyTree: "Penalty tree" } as Record<string, string>,
    table: "Q for each state and action, in the rows around the chosen state.",
    entries: {
      cards: {
        value: "target",
        factor: "share",
        sum: (action: string, q: string) =>
          `Q(s, ${action}) = ${q}, the sum of target × share. These cards count most:`,
        none: "No card is near this state’s best action, so Q is 0 there.",
      },
      grid: {
        value: "weight",
        factor: "share",
        sum: (action: string, q: string) =>
          `Q(s, ${action}) = ${q}, the sum of weight × share. These grid points count most:`,
        none: "No grid point is near this state.",
      },
      points: {
        value: "weight",
        factor: "kernel",
        sum: (action: string, q: string) =>
          `Q(s, ${action}) = ${q}, the sum of weight × kernel. These points are nearest:`,
        none: "The dictionary is empty: no update has yet been larger than the compression budget.",
      },
    },
    replay: "Replay the stack",
    replayHint: "Plays the cards as a game from the chosen state: the Action Replay Process.",
    games: (cards: string[], { returns, lemmaApplies }: Games, q: number) =>
      `One game drew ${cards.join(" → ") || "no card"}. ${count(returns.length)} games paid ${figure(returns.reduce((sum, paid) => sum + paid, 0) / returns.length)} on average, and Q is ${figure(q)}. ${
        lemmaApplies
          ? "By lemma 1 the two agree in the long run."
          : "Lemma 1 makes them agree only without replays, a window or shrinking."
      }`,
    tree: "The newest tree’s first levels: up if true. The chosen state follows the lit branches, both ways at an action.",
    leaf: "leaf",
    penaltyTree:
      "Each node holds the share of the moves below it that led to a penalty. A cell that reaches 1 is a penalty itself.",
    fromRoot: "from the root",
    thisCell: "this state’s cell",
    theoremFails: "These settings are outside the convergence theorems:",
    theoremHolds: {
      constant: "These settings meet the theorem for constant steps:",
      falling: "These settings meet the theorem for falling steps:",
    } as Record<string, string>,
    conditions: {
      constant: { order: "0 < α < β < 1", budget: "a constant budget above 0" },
      falling: { sums: "Σα = Σβ = ∞", squares: "Σ(α² + β² + α²/β) < ∞", budget: "budget = C·α²" },
      neither: { schedules: "α and β both constant, or both powers" },
      always: { lambda: "λ > 0", update: "two points, and a true maximum" },
    } as Record<string, Record<string, string>>,
    accuracy: ({ largestGap, meanGap, remaining }: Accuracy) =>
      `${
        largestGap === 0
          ? "A grid half as fine gives the same values."
          : `A grid half as fine differs by ${figure(meanGap, 2)} on average, and by ${figure(largestGap, 2)} at most.`
      } More sweeps could change a value by ${figure(remaining, 2)} at most.`,
  },

  figures: {
    title: "Figures",
    choose: "Figure",
    trials: {
      title: "Ten trials",
      caption: "The current policy, played ten times from the rings. After Carden’s figure 3.8.",
    },
    visits: {
      title: "Visits",
      caption: "How often the learner has been in each place. After Carden’s figure 2.3.",
    },
    crashes: {
      title: "Crash sites",
      caption:
        "The last place before each crash, 5,000 at a time. After Carden’s figures 4.8 and 4.9.",
    },
    marked: {
      title: "Marked share",
      caption: "The share of moves from each place that are marked. After Carden’s figure 4.10.",
    },
    race: {
      title: "Goals against time",
      caption: "Two fresh explorers race to 50 goals on this computer. After Carden’s figure 4.11.",
    },
    count: "visits",
    share: "share",
    step: "step",
    goals: "goals",
    seconds: "seconds of computing",
    racers: { apl: "APL", random: "random" },
    upTo: (last: string) => `to ${last}`,
    noCrashes: "No episode has ended in a penalty so far.",
  },

  settings: {
    title: "Settings",
    note: "A change starts the run afresh.",
    groups: { method: "Method", problem: "Problem" },
  },
};

function describeScore({ meanReturn, successRate, meanSteps }: Evaluation): string {
  const score = `a mean return of ${figure(meanReturn)} over ${plural(Math.round(meanSteps), "step")}`;
  return successRate === 0
    ? `the final policy has ${score}.`
    : `the final policy succeeds in ${count(100 * successRate)}% of test episodes, with ${score}.`;
}
