// Against answers that are known in closed form.

import assert from "node:assert/strict";
import { test } from "node:test";
import { finished, near } from "./support.js";

const solved = (problem, method) =>
  finished({ seed: 1, problem, method: { kind: "value-iteration", ...method } });

test("value iteration takes the long way through the maze", () => {
  const lab = solved({ kind: "maze" }, { gamma: 0.9 });
  near(lab.value([0, 2]), 5 * 0.9 ** 8, 1e-9);
  assert.equal(lab.stats().referenceError.largestGap, 0);
});

const CORRIDOR = [
  [0.9, [1.054566, 1.491091, 1.383695, 1.717396, 1.591091, 1.954566]],
  [0.5, [0.943846, 0.494615, 0.516923, 0.876923, 0.594615, 1.843846]],
];

for (const [gamma, exact] of CORRIDOR) {
  test(`value iteration and the table solve the corridor at γ = ${gamma}`, () => {
    const reference = solved({ kind: "left-right" }, { gamma });
    const table = finished({
      preset: "left-right-tabular",
      seed: 1,
      method: { gamma, steps: 300_000, explore: 1 },
    });
    for (const [i, q] of exact.entries()) {
      const pair = [[2 + Math.floor(i / 2)], [i % 2]];
      near(reference.q(...pair), q, 2e-6);
      near(table.q(...pair), q, 0.02);
    }
  });
}

for (const noise of [0, 0.1]) {
  test(`value iteration on the line, with noise ${noise}, is within its stated error`, () => {
    const lab = solved({ kind: "line", noise }, { gamma: 0.9 });
    const { largestGap, remaining } = lab.stats().referenceError;
    assert.ok(largestGap + remaining < 0.02);
    for (const x of [-1, -0.33, 0, 0.7]) {
      for (const u of [-1, 0.1, 0.8]) {
        const future = (0.6 * x + 0.3 * u) ** 2 + noise ** 2 / 0.3;
        near(
          lab.q([x], [u]),
          -(x * x + 0.2 * u * u + 0.9 * 1.272003 * future),
          largestGap + remaining,
        );
      }
    }
  });
}

test("value iteration drives the hill car in the fewest steps", () => {
  assert.equal(
    solved({ kind: "hill-car" }, { gamma: 0.95, candidates: 3, iterations: 60 }).evaluate()
      .meanSteps,
    19,
  );
});
