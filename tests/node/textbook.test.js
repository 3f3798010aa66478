// Targets, traces, linear features and the network, against plain versions written from the book.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createProblem, Lab } from "qscape";
import { answers, finished, fixture, near } from "./support.js";

const TARGETS = ["max", "sarsa", "expected"];
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Each step's transition as the lab reports it, with the action of the step after it. */
function* transitions(lab, count) {
  let last;
  for (let step = 0; step <= count; step++) {
    lab.advance();
    const { values } = lab.explain();
    if (last) yield { ...last, taken: values.action[0] };
    last = values;
  }
}

/** Linear learning with traces. `features` gives the active weights of a state and an action. */
function plainLearner(features, actions, { target, alpha, gamma, lambda, explore }) {
  const [w, z] = [new Map(), new Map()];
  const q = (s, a) => sum(features(s, a).map((key) => w.get(key) ?? 0));
  const row = (s) => actions.map((a) => q(s, a));
  const learn = ({ state, action: [a], reward, next, terminal, taken }) => {
    if (target === "max" && q(state, a) < Math.max(...row(state)) - 1e-12) z.clear();
    const follows = {
      max: Math.max(...row(next)),
      sarsa: q(next, taken),
      expected:
        (1 - explore) * Math.max(...row(next)) + (explore * sum(row(next))) / actions.length,
    }[target];
    const delta = reward + (terminal ? 0 : gamma * follows) - q(state, a);
    const active = features(state, a);
    for (const key of active) z.set(key, 1);
    for (const [key, trace] of z) {
      w.set(key, (w.get(key) ?? 0) + (alpha / active.length) * delta * trace);
      z.set(key, terminal ? 0 : trace * gamma * lambda);
    }
  };
  return { q, learn };
}

const tilesOf = ([x, v], a) =>
  Array.from({ length: 8 }, (_, t) => {
    const [across, up] = [
      (8 * (x + 1.2)) / 1.8 + t / 8,
      (8 * (v + 0.07)) / 0.14 + ((3 * t) % 8) / 8,
    ];
    return [t, Math.floor(across), Math.floor(up), a].join();
  });

for (const target of TARGETS) {
  for (const lambda of [0, 0.8]) {
    for (const [preset, features, actions] of [
      ["cliff-q", (s, a) => [`${s},${a}`], [0, 1, 2, 3]],
      ["mountain-car-tiles", tilesOf, [0, 1, 2]],
    ]) {
      test(`${preset} with ${target} and λ ${lambda} agrees with a plain version`, () => {
        const method = { target, lambda, alpha: 0.3, gamma: 0.97, explore: 0.2 };
        const config = { preset, seed: 3, method, problem: { timeLimit: 10_000 } };
        const plain = plainLearner(features, actions, method);
        const steps = [...transitions(new Lab(config), 1500)];
        steps.forEach(plain.learn);
        const lab = new Lab(config);
        lab.advance(1500);
        for (const { state, action } of steps)
          near(lab.q(state, action), plain.q(state, action[0]), 1e-8);
      });
    }
  }
}

test("double learning finds Q* on the corridor, with a table, tiles and a network", () => {
  const falling = (from, to) => ({ kind: "geometric", from, to });
  for (const [kind, alpha] of [
    ["tabular", falling(0.3, 0.002)],
    ["linear", falling(0.3, 0.002)],
    ["network", falling(0.003, 0.0001)],
  ]) {
    const method = { kind, alpha, target: "double", gamma: 0.9, steps: 20_000, explore: 1 };
    const lab = finished({ seed: 1, problem: { kind: "left-right" }, method });
    near(lab.q([3], [1]), 1.717396, 0.05, kind);
    near(lab.q([2], [0]), 1.054566, 0.05, kind);
  }
});

test("with random moves, SARSA and its expected form learn the random walk's values", () => {
  // V(3) of a fair walk at γ = 1 is the mean of the two prizes.
  for (const kind of ["tabular", "linear", "network"]) {
    for (const target of ["sarsa", "expected"]) {
      const alpha = { kind: "geometric", from: kind === "network" ? 0.003 : 0.2, to: 0.0005 };
      const method = { kind, target, alpha, gamma: 1, steps: 20_000, explore: 1 };
      const lab = finished({ seed: 2, problem: { kind: "left-right" }, method });
      near((lab.q([3], [0]) + lab.q([3], [1])) / 2, 1.5, 0.05, `${kind}, ${target}`);
    }
  }
});

test("one update moves Q by the share α of δ, whatever the features", () => {
  for (const kind of ["tiles", "rbf", "fourier"]) {
    const method = { kind: "linear", alpha: 0.4, steps: 50, features: { kind } };
    const lab = new Lab({ seed: 1, problem: { kind: "swing-up" }, method });
    for (const { q, target, newQ } of transitions(lab, 40))
      near(newQ, q + 0.4 * (target - q), 1e-9);
  }
});

const VARIANTS = [
  { kind: "tabular", target: "double", lambda: 0.7 },
  { kind: "tabular", target: "sarsa", lambda: 0.9, episodes: 30 },
  { kind: "linear", target: "double", lambda: 0.5, features: { kind: "fourier" } },
  { kind: "linear", target: "sarsa", lambda: 0.9, features: { kind: "rbf" } },
  { kind: "network", target: "sarsa", head: "parabola", replay: 100, targetEvery: 7 },
  { kind: "network", target: "expected", replay: 0, targetEvery: 0, optimiser: "plain" },
];
for (const method of VARIANTS) {
  test(`${JSON.stringify(method)} rewinds, saves and goes on exactly`, () => {
    const config = { seed: 5, problem: { kind: "line" }, method: { ...method, steps: 600 } };
    const [whole, lab] = [finished(config), finished(config)];
    lab.seek(173);
    const loaded = Lab.load(lab.save());
    assert.deepEqual(loaded.episodes(), whole.episodes().slice(0, 17));
    for (const resumed of [lab, loaded, Lab.load(lab.save()), Lab.load(whole.save())]) {
      resumed.run();
      assert.deepEqual(answers(resumed), answers(whole));
      assert.deepEqual(resumed.episodes(), whole.episodes());
    }
  });
}

test("episodes are those that the steps make up, and can end a run", () => {
  const lab = new Lab({ preset: "cliff-sarsa", seed: 1, method: { episodes: 5 } });
  const expected = [];
  for (let [steps, total] = [0, 0]; !lab.done; ) {
    lab.advance();
    const { reward, terminal } = lab.explain().values;
    [steps, total] = [steps + 1, total + reward];
    if (!terminal && steps < 1000) continue;
    expected.push({ step: lab.stats().step, steps, return: total, success: terminal });
    [steps, total] = [0, 0];
  }
  assert.equal(expected.length, 5);
  assert.deepEqual(lab.episodes(), expected);
  assert.equal(lab.stats().stopped, null);
});

test("of more than 100,000 episodes, the latest are kept", () => {
  const method = { kind: "tabular", steps: 100_777, restartEvery: 1 };
  const lab = new Lab({ seed: 1, problem: { kind: "line" }, method });
  for (const step of [100_777, 100_776, 100_777, 100_300]) {
    lab.seek(step);
    const episodes = lab.episodes();
    const ends = [episodes[0].step, episodes.at(-1).step];
    assert.deepEqual([episodes.length, ...ends], [1e5, step - 99_999, step]);
  }
});

test("the cliff's known answer, at γ = 1", () => {
  const lab = finished({
    problem: { kind: "cliff" },
    method: { kind: "value-iteration", gamma: 1 },
  });
  assert.deepEqual([lab.value([0, 3]), lab.q([0, 3], [1])], [-13, -113]);
});

test("the discrete car takes Gymnasium's steps", () => {
  const car = createProblem({ kind: "mountain-car-discrete" });
  assert.equal(car.timeLimit, 200);
  for (const { state, action, next, terminal } of fixture("discrete-car.json")) {
    const outcome = car.step(state, [action]);
    assert.deepEqual([outcome.reward, outcome.terminal], [-1, terminal]);
    for (const index of [0, 1]) near(outcome.next[index], next[index], 1e-12);
  }
});

test("the star diverges, keeps its last good state, and names the three causes", () => {
  for (const seed of [1, 2, 3]) {
    const lab = finished({ preset: "star-linear", seed });
    const { stopped, step } = lab.stats();
    assert.equal(stopped.reason, "diverged");
    assert.match(stopped.message, /approximation.*off the policy.*bootstrapping/);
    const replayed = new Lab(lab.config);
    replayed.advance(step);
    assert.ok(lab.q([6], [6]) > 5000);
    assert.equal(lab.q([6], [6]), replayed.q([6], [6]));
    assert.ok(
      finished({ preset: "star-linear", seed, method: { target: "sarsa" } }).value([6]) < 2,
    );
  }
});

test("what cannot work is refused by name", () => {
  for (const [problem, method, message] of [
    [
      "swing-up",
      { kind: "network", hidden: [512, 512] },
      /method\.hidden .* at most 100000 weights/,
    ],
    ["swing-up", { kind: "network", hidden: [] }, /method\.hidden/],
    ["cliff", { kind: "network", head: "parabola" }, /method\.head .* discrete/],
    [
      "star",
      { kind: "linear", features: { kind: "matrix", rows: [[1]] } },
      /rows must be .* 49 rows/,
    ],
    ["line", { kind: "linear", features: { kind: "matrix" } }, /"matrix" needs .* discrete states/],
    [
      "rocket",
      { kind: "linear", features: { tiles: 100 } },
      /method\.features\.tiles is too large/,
    ],
    ["star", { kind: "tabular", gamma: 1 }, /method\.gamma .* never ends/],
    ["swing-up", { kind: "network", gamma: 1 }, /method\.gamma .* never ends/],
  ])
    assert.throws(() => new Lab({ problem: { kind: problem }, method }), { message });
});
