import assert from "node:assert/strict";
import { test } from "node:test";
import { createProblem, Lab } from "qscape";
import { answers, finished } from "./support.js";

const circular = {};
circular.method = circular;

const BAD_CONFIGS = [
  [{ method: { gama: 0.9 } }, /method\.gama is not a setting.*gamma/],
  [{ method: { gamma: 1.5 } }, /method\.gamma must be a number from 0 to below 1, but is 1\.5/],
  [{ method: { gamma: NaN } }, /method\.gamma .* NaN/],
  [{ method: { gamma: "0.9" } }, /method\.gamma .* "0\.9"/],
  [{ method: { steps: 50_000_001 } }, /method\.steps/],
  [{ method: { bandwidth: [1, 2] } }, /method\.bandwidth .* array of 3/],
  [{ method: { alpha: { kind: "geometric", to: 0 } } }, /method\.alpha\.to/],
  [{ method: { kind: "sarsa" } }, /method\.kind must be one of .*"kq"/],
  [{ preset: "car" }, /preset must be one of .*mountain-car-kq/],
  [{ seed: -1 }, /seed/],
  [{ seed: 2 ** 53 }, /seed/],
  [{ seed: 1n }, /seed .* bigint/],
  [{ problem: { kind: "rocket", start: [5.5, 1] } }, /problem\.start must be outside/],
  [{ problem: { kind: "maze", map: ["S..", ".."] } }, /problem\.map/],
  [{ preset: "rocket-trees", method: { data: { splits: 9 } } }, /method\.data\.splits/],
  [{ preset: "rocket-trees", method: { kind: "tabular", cells: 100 } }, /6 dimensions/],
  [{ preset: "rocket-trees", method: { kind: "nadaraya-watson", grid: 20 } }, /6 dimensions/],
  [null, /must be an object/],
  [circular, /contains itself/],
];

for (const [config, message] of BAD_CONFIGS) {
  test(`a configuration is refused with ${message}`, () => {
    assert.throws(
      () => new Lab(config),
      (error) => error instanceof Error && message.test(error.message),
    );
  });
}

test("a refused call leaves the run as it was", () => {
  const config = { preset: "mountain-car-kq", seed: 3, method: { steps: 3000 } };
  const lab = new Lab(config);
  lab.advance(1000);
  assert.throws(
    () => lab.policy([0]),
    /state must be an array of 2 finite numbers \(position, velocity\)/,
  );
  assert.throws(() => lab.q([0, 0], [NaN]), /action .* \[NaN\]/);
  assert.throws(() => lab.value("0, 0"), /state/);
  assert.throws(() => lab.advance(-1), /steps/);
  assert.throws(() => lab.work(NaN), /ms/);
  assert.throws(() => lab.work(1, { untill: 3 }), /untill/);
  assert.throws(() => lab.evaluate({ episodes: 0 }), /episodes/);
  lab.run();
  assert.deepEqual(answers(lab), answers(finished(config)));
});

test("a problem refuses a bad state and a bad source of chance", () => {
  const problem = createProblem({ kind: "left-right" });
  assert.throws(() => problem.step([], [1]), /state/);
  assert.throws(() => problem.step([3], [1], () => 7), /random\(\)/);
  assert.throws(() => createProblem({ kind: "line", slip: 0 }), /problem\.slip/);
});

const STOPS = [
  [
    "diverged",
    /method\.alpha/,
    { preset: "swing-up-kq", method: { update: "semi-gradient", alpha: 30 } },
  ],
  ["limit", /method\.budget/, { preset: "swing-up-kq", method: { bandwidth: 0.001, budget: 0 } }],
  [
    "stuck",
    /method\.data\.splits/,
    { preset: "rocket-apl-paper", method: { data: { splits: 1 } } },
  ],
];

for (const [reason, advice, settings] of STOPS) {
  test(`a run that stops as ${reason} keeps its last good state, and says what to change`, () => {
    const lab = finished({ ...settings, seed: 1 });
    const { stopped, step, totalSteps } = lab.stats();
    assert.equal(stopped.reason, reason);
    assert.match(stopped.message, advice);
    assert.ok(lab.done && step < totalSteps);
    const lastGood = new Lab(lab.config);
    lastGood.advance(step);
    assert.equal(lastGood.stats().stopped, null);
    assert.deepEqual(answers(lab).probes, answers(lastGood).probes);
    assert.ok(answers(lab).probes.flat().every(Number.isFinite));
  });
}
