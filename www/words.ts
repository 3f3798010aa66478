// The interface's words. A translation is this one file.

import type { Games } from "./core/exhibits.js";
import type { Accuracy, Evaluation, Stats } from "./core/types.js";
import { count, figure } from "./draw/format.js";

const plural = (number: number, noun: string) =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Settings' labels and help, variables' names and presets' titles are declared in Rust, beside
 * what they describe. A translation lists them here: `{ "Discount γ": "Diskontfaktor γ" }`.
 */
const declared: Record<string, string> = {};

export const translate = (english: string): string =>
  Object.hasOwn(declared, english) ? declared[english] : english;

export const words = {
  loading: "Starting…",
  cannotStart: (cause: string) => `Qscape cannot start here: ${cause}`,

  play: "Play",
  pause: "Pause",
  step: "Step",
  back: "Back",
  line: "Next line",
  reset: "Reset",
  present: "Present",
  leave: "Leave",
  shareButton: "Share",
  seed: (seed: number) => `Seed ${seed}`,
  timeline: "Timeline",
  stepOf: (step: number, steps: number) => `step ${count(step)} of ${count(steps)}`,
  change: (step: number, what: string) => `From step ${count(step)}: ${what}`,
  byHand: "by hand",
  jump: "Next",
  jumpTo: (event: string) => `Jump to the next ${event}`,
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
    unstarted: "The agent knows nothing yet: Q is the same everywhere. Press Play.",
    catchingUp: (step: number) => `Learning up to step ${count(step)}…`,
    searching: (event: string) => `Looking for the next ${event}…`,
    missed: (event: string) => `No ${event} comes after this step.`,
    learning: ({ goals }: Stats) =>
      goals === 0
        ? "The agent tries actions, partly at random, and corrects Q after every step."
        : `The agent has reached the goal ${goals === 1 ? "once" : plural(goals, "time")}, and every step spreads that news across Q.`,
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
    reading: ({ transitions }: Stats) =>
      `The log is being stored: ${plural(transitions, "transition")} so far.`,
    fitted: ({ transitions }: Stats) =>
      `Q has been fitted to ${plural(transitions, "logged transition")}. Where the surface is hatched there is no data, and Q is a guess.`,
    retested: (score: Evaluation) =>
      `In the changed world, with no more learning, ${describeScore(score)}`,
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
    logged: "the log’s latest transitions",
    policy: "the current policy",
    finalPolicy: "the final policy",
    trial: "the policy, from the chosen state",
    driving: "you",
    drive: "Drive",
    stopDriving: "Stop",
    howToDrive: ["Use the arrow keys,", "or hold the picture off its centre."],
    you: "Your return",
    agent: "the agent’s, from the same start",
    taught: (moves: number) => `It has learned from ${plural(moves, "move")} of yours.`,
    shove: "shove",
    shoveLeft: "Shove left",
    shoveRight: "Shove right",
    description: (caption: string, state: string) =>
      `The world: ${caption}. The state is ${state}.`,
    watch: "Watch",
    hold: "Hold",
    state: "state",
    from: "from",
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
    description: (
      what: string,
      across: string,
      up: string,
      low: string,
      high: string,
      peak: string,
    ) =>
      `${what} over ${across} and ${up}. Values run from ${low} to ${high}, and are highest at ${peak}. Arrow keys move the pinned state; with Shift they turn the view.`,
  },

  lines: {
    choose: "Choose an action a at the state s",
    move: "Take it, and see the reward r and s′",
    best: "Find the best entry in the row of s′",
    target: "Work out the target y",
    update: "Move the entry of (s, a) toward y",

    window: "Open the kernel’s window at s′",
    candidates: "Try each action where Q could peak",
    weigh: "Weigh each card by its nearness",
    mean: "Take the weighted mean of the cards",
    replay: "Replay: redo each card’s target",
    replayed: "Put the new targets on the cards",
    card: "Write y on a new card at (s, a)",
    discard: "Or drop y, if it is no news",
    refit: "Or refit the grid’s weights to y",

    peak: "Find the best action a′ at s′",
    sum: "Add up the bumps at (s, a)",
    error: "Work out the error δ",
    average: "Fold δ into its running mean z",
    bumpHere: "Add a bump at (s, a)",
    bumpThere: "Add an opposite bump at (s′, a′)",
    drop: "KOMP: drop the cheapest point",
    keep: "Stop when the next one costs too much",

    pick: "At s, pick a move that is not marked",
    judge: "Is s′ a penalty?",
    mark: "If so, mark that move in the cell of s",
    full: "If all are marked, s is a penalty too",
    store: "Store the transition in the batch",

    sampleTarget: "Give each sample a target y",
    targets: "Start a new tree with all the samples",
    cut: "Cut a cell in two",
    leaf: "Or, if it is small or pure, make it a leaf",
    grown: "The finished tree is the new Q",
    descend: "To act at s, go down from the root",
    answer: "Take the best leaf reached",

    expect: "Ask the model where each action leads",
    maximise: "Keep the best action’s value as V(s)",
    sweep: "Do the same at every other point",
  },

  steps: {
    title: "One step",
    step: (step: number) => `Step ${count(step)}`,
    hint: "Press Next line to go through one update, line by line.",
    tooFast: "Pause to see one update.",
    hide: "Hide results",
    show: "Show results",
    secret: "hidden result",
    pencil: "Pencil size",
    pencilHint: "Starts an example of this method that is small enough to check by hand.",
    finishLoop: "Finish loop",
    description: (step: number, line: string) =>
      `A picture of step ${count(step)}, at the line: ${line}.`,
    events: { goal: "goal", crash: "crash", surprise: "surprise", reshaping: "model change" },
    ghost: "dashed: before this step",

    chosenBy: {
      policy: "the best so far",
      chance: "at random",
      hand: "chosen by hand",
      seed: "from a seed episode",
      log: "from the log",
      halton: "from an evenly spread sequence",
    },
    ends: ". The episode ends.",
    nothingFollows: "The episode has ended, so what follows is worth 0.",
    rowMaximum: "the highest in the row",
    newQ: "new Q(s, a)",

    nearCards: (cards: number) => `The window holds ${plural(cards, "card")}.`,
    candidates: (places: number) =>
      `Q can peak only at a kernel’s edge or where it is level: ${plural(places, "place")}.`,
    cardAt: (card: number, at: string, query: string) =>
      `Card ${count(card)}: ${at}. (s′, a′): ${query}.`,
    kernel: "the product of 1 − (distance/h)²",
    noCards: "No card is near this action, so Q is 0 there.",
    wasTarget: (old: string) => `It was ${old}.`,
    replayed: (cards: number) => `That is done for ${plural(cards, "card")}.`,
    shares: "Σ y·(its card’s share of K)",
    newCard: (card: number, old: string) =>
      `This is card ${count(card)}. Without it, Q was ${old}.`,
    discarded: (tolerance: string) => `They differ by less than ${tolerance}.`,

    bumps: "Σ weight·kernel",
    oldZ: "old z",
    shrinks: (lambda: string) => `All older weights shrink by the share α·λ, with λ = ${lambda}.`,
    cost: "cost",
    standIn: "P is large if other points can stand in for it.",
    dropped: (left: string, budget: string) =>
      `It goes: ${left} is left of ${budget}², the budget.`,
    kept: (left: string, budget: string) =>
      `It stays: only ${left} is left of ${budget}², the budget.`,

    movesFrom: (state: string) => `moves from ${state}`,
    marked: (marked: number, all: number) => `Its cell has ${marked} of ${all} moves marked.`,
    penalty: {
      none: "No.",
      natural: "Yes: that was a crash.",
      artificial: "Yes: every move from there is marked. So the mark spreads backward.",
      wasted: "No, but the move led nowhere new.",
    },
    full: "From now on, entering this cell counts as a crash.",
    stored: (all: number) => `The batch now holds ${plural(all, "transition")}.`,
    notStored: (all: number) => `Not this one: its cell has enough. The batch holds ${count(all)}.`,

    bonus: "bonus",
    allTargets: (samples: number) =>
      `All ${count(samples)} now have targets from the last tree, and lie in one cell.`,
    cut: (variable: string, at: string) => `${variable} < ${at} sends m samples left, and n right.`,
    gain: "error saved",
    leftMean: "left mean",
    rightMean: "right mean",
    mean: "mean",
    grown: (nodes: number, samples: number) =>
      `It has ${plural(nodes, "node")} for ${plural(samples, "sample")}.`,
    test: (variable: string, at: string) => `Is ${variable} < ${at}?`,
    goLeft: "Yes: go left.",
    goRight: "No: go right.",
    bothWays: "The action is ours to choose, so go both ways.",
    leavesReached: "the best of the branches reached",

    wasValue: (old: string) => `It was ${old}.`,
    swept: (points: number, change: string) =>
      `Of ${plural(points, "point")}, this one changed most: by ${change}.`,
  },

  truth: {
    title: "Truth",
    estimate: "The estimate",
    truth: "Q*, by value iteration",
    error: "The estimate less Q*",
    errorBar: "error",
    solving: (share: number) => `Working out Q*: ${count(100 * share)}%`,
    accuracy: ({ meanGap, largestGap }: Accuracy) =>
      largestGap === 0
        ? "Q* is exact here."
        : `Q* is itself an estimate: a grid half as fine differs by ${figure(meanGap, 2)} on average.`,
    unknown: "Q* is out of reach for this problem, but a prediction can still be put to the test.",
    overTime: "Error over time",
    overTimeNote: "root mean square, where it has been",
    chartDescription: (step: number) => `Chart: the error against Q*, up to step ${count(step)}.`,
    playOut: "Test the prediction",
    chooseAction: "choose the first action",
    ledgerHint:
      "Q(s, a) is a prediction. Pin a state, and see what the policy really earns from there.",
    account: (state: string, action: string, predicted: string, earned: string, best?: string) =>
      `From s = ${state} with a = ${action}, Q predicted ${predicted}. The discounted rewards added up to ${earned}.${best ? ` Q* is ${best}.` : ""}`,
    predicted: "predicted",
    earned: "earned",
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
    description: (title: string, latest: number | null) =>
      `Chart: ${title}, over the run.${latest === null ? "" : ` It is now ${figure(latest)}.`}`,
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
    replay: "Deal the stack",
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
    description: (title: string, step: number, caption: string) =>
      `${title}, at step ${count(step)}. ${caption}`,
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

  share: {
    title: (step: number) => `Share this run, at step ${count(step)}`,
    close: "Close",
    kinds: { panels: "Panels", controls: "Controls" },
    panels: {
      world: "World",
      surface: "Surface",
      steps: "Steps",
      slice: "Slice",
      charts: "Charts",
      model: "Model",
      figures: "Figures",
      truth: "Truth",
      settings: "Settings",
    } as Record<string, string>,
    controls: {
      picker: "Demos",
      play: "Play",
      step: "Step",
      back: "Back",
      line: "Next line",
      reset: "Reset",
      speed: "Speed",
      timeline: "Timeline",
      open: "Open file",
      present: "Present",
      share: "Share",
    } as Record<string, string>,
    link: "Link",
    element: "Element",
    frame: "Iframe",
    offline: "Offline",
    page: "Download one HTML file",
    noSite:
      "This copy does not know where a Qscape site is, so it has no link or iframe. The attribute site tells it.",
    noLink: {
      custom:
        "This runs your own code, and a link never carries code. Save a file instead, and pass it on with the page that holds the problem.",
      log: "This run learns from your own data, which a link never carries. Save it as a file instead: that holds the data too.",
    } as Record<string, string | undefined>,
    otherEngine:
      "A link reruns from the start, and this release would not arrive at this model. Save the run as a file instead.",
    loadedFromOtherEngine:
      "Another engine saved this run. It keeps its answers and goes on from here, but cannot go back further.",
    linkFromOtherEngine:
      "Another engine made this link. The run is repeated with its settings, but its numbers may differ.",
    copy: "Copy",
    copied: "Copied",
    selected: "Selected",
    preview: "Preview",
    files: "Files",
    run: "Run",
    save: "Save",
    open: "Open",
    drop: "or drop a file on the page",
    curves: "Curves",
    transitions: "Transitions",
    download: (what: string, format: string) => `${what} as ${format}`,
  },

  editing: {
    edit: "Edit",
    done: "Done",
    tool: "Tool",
    tools: {
      wall: "Wall",
      trap: "Trap",
      goal: "Goal",
      start: "Start",
      floor: "Floor",
      move: "Move",
      add: "Add",
      remove: "Remove",
    },
    paint: "Paint the tiles.",
    hints: {
      move: "Drag the start, the dock or a barrier; a corner stretches it.",
      add: "Drag out a new barrier.",
      remove: "Click a barrier.",
    } as Record<string, string | undefined>,
    goesOn: "Learning goes on from here.",
    isTested: "The policy is tested there; Reset learns afresh.",
  },

  data: {
    open: "Open file",
    title: "Columns",
    heading: (file: string, rows: number) => `${file}: ${plural(rows, "transition")}`,
    check: "This is how the columns have been read. Correct any that is wrong.",
    roleOf: (column: string) => `Role of ${column}`,
    roles: {
      unused: "left out",
      state: "state",
      action: "action",
      reward: "reward",
      terminal: "terminal",
      truncated: "truncated",
    },
    next: (state: string) => `next ${state}`,
    unnamed: (place: number) => `column ${place}`,
    leftOut: (names: string[]) =>
      names.length > 0 ? `Left out: ${names.join(", ")}.` : "Every column is used.",
    learn: "Learn",
  },

  compare: {
    problem: "Problem",
    problems: {
      "mountain-car": "Mountain car",
      "cart-pendulum": "Pendulum on a cart",
      rocket: "Rocket",
      maze: "Maze",
      "left-right": "Left or right",
      line: "Point on a line",
      "hill-car": "Hill car",
      "swing-up": "Swing-up",
    } as Record<string, string>,
    ownProblem: "Your own problem",
    picture: "Picture",
    add: "Add one",
    remove: (letter: string) => `Remove ${letter}`,
    methodOf: (letter: string) => `Method of ${letter}`,
    shareTitle: "Share this comparison",
    noLink:
      "This runs your own code, and a link never carries code. The race and the sweep can be saved as CSV and SVG.",
    seeds: "Seeds",
    runs: "Runs",
    interval: (low: string, high: string) => `${low} to ${high}`,
    cancel: "Cancel",
    progress: "Progress",
    race: "Race",
    startRace: "Start the race",
    raceHint:
      "One seed proves little. Run every configuration on the same seeds, and see whether the difference holds.",
    against: "Horizontal axis",
    axes: { transitions: "Transitions", seconds: "Time" },
    axisNames: { transitions: "transitions used", seconds: "seconds of learning" },
    curveNote: "Lines are medians over seeds, and bands hold the middle half.",
    tableNote: (seeds: number) =>
      `Final policies: medians over ${plural(seeds, "seed")}, with 95% bootstrap intervals.`,
    columns: {
      meanReturn: "return",
      successRate: "success",
      modelSize: "model size",
      seconds: "seconds",
    },
    stopped: (letter: string, runs: number, message: string) =>
      `${letter}: ${plural(runs, "run")} stopped early. ${message}`,
    sweep: "Sweep",
    startSweep: "Start the sweep",
    sweepHint: "Try one or two settings of A at several values, each on the same seeds.",
    settings: ["First setting", "Second setting"],
    values: (setting: string) => `Values of ${setting}`,
    none: "no second setting",
    sweepNote: (seeds: number) =>
      `The final policy’s return: the median over ${plural(seeds, "seed")}. Click one to watch its middle run.`,
    whiskers: "Bars are 95% bootstrap intervals.",
    stoppedMark: "* Some runs stopped early.",
    cell: (settings: string, median: number) =>
      `${settings}: return ${figure(median)}. Open this run.`,
    opened: (settings: string, seed: number) => `${settings}, seed ${seed}`,
  },

  settings: {
    title: "Settings",
    note: "A change takes effect from the current step. One marked ↺ starts the run afresh.",
    restarts: "starts afresh",
    slider: (label: string) => `${label}, as a slider`,
    groups: { method: "Method", problem: "Problem" },
  },
};

function describeScore({ meanReturn, successRate, meanSteps }: Evaluation): string {
  const score = `a mean return of ${figure(meanReturn)} over ${plural(Math.round(meanSteps), "step")}`;
  return successRate === 0
    ? `the final policy has ${score}.`
    : `the final policy succeeds in ${count(100 * successRate)}% of test episodes, with ${score}.`;
}
