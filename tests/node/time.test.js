import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab } from "qscape";
import { answers, finished, fixture } from "./support.js";

function at(config, step) {
  const lab = new Lab(config);
  lab.advance(step);
  return lab;
}

for (const { config } of fixture("bits.json")) {
  test(`seeking back and forth is exact in ${JSON.stringify(config)}`, () => {
    const lab = finished(config);
    const { step: end } = lab.stats();
    for (const step of [
      end - 1,
      0,
      Math.floor(0.6 * end),
      Math.floor(0.6 * end) - 1,
      end - 2,
      1,
      end,
    ]) {
      lab.work(0);
      lab.seek(step);
      const plain = at(config, step);
      assert.deepEqual(answers(lab), answers(plain));
      assert.deepEqual(lab.explain(), plain.explain());
    }
  });
}

const CHANGES = [
  [
    { preset: "maze-tabular" },
    {
      method: {
        gamma: 0.5,
        alpha: 0.3,
        explore: 0.4,
        exploreBlock: 3,
        startAt: "random",
        restartEvery: 7,
      },
      problem: { trapReward: -3 },
    },
  ],
  [
    { preset: "line-nw", method: { steps: 300 } },
    {
      method: {
        gamma: 0.5,
        bandwidth: 0.3,
        policyBandwidth: 0.5,
        discard: 0.01,
        exploreAction: "extremes",
      },
    },
  ],
  [
    { preset: "swing-up-kq", method: { steps: 600 } },
    {
      method: {
        gamma: 0.9,
        alpha: { kind: "power" },
        beta: 0.5,
        budget: 0.1,
        lambda: 0.001,
        update: "hybrid",
        search: "softmax",
        temperature: 2,
      },
    },
  ],
  [
    {
      preset: "hill-car-trees",
      method: { iterations: 4, data: { source: "growing-batch", transitions: 2000, rounds: 2 } },
    },
    {
      method: {
        gamma: 0.7,
        explore: 0.9,
        tree: { split: "min-sse", minLeaf: 3, minParent: 30, purity: 0.001 },
      },
      problem: { dt: 0.2 },
    },
  ],
  [
    { problem: { kind: "left-right" }, method: { kind: "value-iteration", iterations: 8 } },
    { method: { gamma: 0.5 }, problem: { slip: 0.3 } },
  ],
];

for (const [base, settings] of CHANGES) {
  const config = { ...base, seed: 1 };
  const name = JSON.stringify(settings);

  test(`setting ${name} at step 0 is the same as starting with it`, () => {
    const lab = new Lab(config);
    lab.set(settings);
    lab.run();
    const { method, problem } = new Lab(config).config;
    const tree = method.tree && { ...method.tree, ...settings.method.tree };
    const fresh = finished({
      seed: 1,
      problem: { ...problem, ...settings.problem },
      method: { ...method, ...settings.method, tree },
    });
    assert.deepEqual(answers(lab), answers(fresh));
  });

  test(`setting ${name} in mid-run survives rewinding, and is in the configuration`, () => {
    const lab = new Lab(config);
    const step = Math.floor(0.5 * lab.stats().totalSteps) + 1;
    lab.advance(step);
    lab.work(0, { until: step + 1 });
    const changedAt = lab.stats().step;
    lab.set(settings);
    lab.run();
    const changed = answers(lab);
    assert.notDeepEqual(changed.probes, answers(finished(config)).probes);
    assert.deepEqual(lab.config, {
      ...new Lab(config).config,
      changes: [{ step: changedAt, ...settings }],
    });
    assert.deepEqual(answers(finished(lab.config)), changed);
    lab.seek(2);
    assert.deepEqual(answers(lab), answers(at(config, 2)));
    lab.run();
    assert.deepEqual(answers(lab), changed);
  });
}

test("a new change drops those after it", () => {
  const lab = new Lab({ preset: "left-right-tabular", seed: 1 });
  for (const [step, gamma] of [
    [100, 0.8],
    [900, 0.7],
    [500, 0.6],
  ]) {
    lab.seek(step);
    lab.set({ method: { gamma } });
    lab.run();
  }
  assert.deepEqual(
    lab.config.changes.map(({ step }) => step),
    [100, 500],
  );
  assert.deepEqual(answers(lab), answers(finished(lab.config)));
});

test("a change that needs a fresh start is refused, and the run stays as it was", () => {
  const lab = at({ preset: "mountain-car-kq", seed: 1, method: { steps: 500 } }, 100);
  assert.throws(
    () => lab.set({ method: { gamma: 0.5, bandwidth: 1 } }),
    /method\.bandwidth needs a fresh start/,
  );
  assert.throws(() => lab.set({ method: { kind: "tabular" } }), /method\.kind needs a fresh start/);
  assert.throws(() => lab.set({ method: { gamma: 1.5 } }), /method\.gamma must be/);
  assert.throws(() => lab.set({ gamma: 0.5 }), /settings\.gamma is not a setting/);
  assert.throws(() => lab.seek(501), /step must be a whole number from 0 to 500/);
  assert.throws(
    () => new Lab({ preset: "maze-tabular" }).set({ problem: { map: ["SG", ".."] } }),
    /problem\.map needs a fresh start/,
  );
  assert.deepEqual([lab.config.changes, lab.stats().step], [[], 100]);
});

test("a run that has diverged goes on after a change", () => {
  const lab = finished({
    preset: "swing-up-kq",
    seed: 1,
    method: { update: "semi-gradient", alpha: 30, steps: 200 },
  });
  const { step, stopped } = lab.stats();
  assert.deepEqual([stopped.reason, lab.explain().step, lab.done], ["diverged", step, true]);
  lab.set({ method: { alpha: 0 } });
  lab.advance(1);
  assert.deepEqual(answers(lab), answers(at(lab.config, step + 1)));
});

test("an online method learns from moves by hand", () => {
  const moves = [0, 0, 1, 1, 1, 1, 1, 2, 2];
  const changes = [
    { step: 0, state: [0, 2] },
    ...moves.map((move, step) => ({ step, action: [move] })),
  ];
  const lab = at(
    { preset: "maze-tabular", seed: 1, method: { initial: 0 }, changes },
    moves.length,
  );
  assert.deepEqual(
    [lab.stats().goals, lab.q([5, 1], [2]), lab.explain().values.chosenBy],
    [1, 5, "hand"],
  );
});

test("a shove moves the learner's state", () => {
  const config = { preset: "mountain-car-kq", seed: 1 };
  const [position, velocity] = at(config, 11).explain().values.state;
  assert.deepEqual(
    at({ ...config, changes: [{ step: 10, shove: [0, 0.01] }] }, 11).explain().values.state,
    [position, velocity + 0.01],
  );
});

test("bad changes are refused by name", () => {
  const refused = (changes, message, preset = "maze-tabular") =>
    assert.throws(() => new Lab({ preset, changes }), message);
  refused({}, /changes must be an array/);
  refused([{ step: 401, action: [0] }], /changes\[0\]\.step/);
  refused(
    [
      { step: 5, action: [0] },
      { step: 4, action: [0] },
    ],
    /changes\[1\]\.step must be a whole number from 5/,
  );
  refused([{ step: 1 }], /changes\[0\] must have one of/);
  refused([{ step: 1, action: [0, 1] }], /changes\[0\]\.action must be/);
  refused([{ step: 1, method: { steps: 5 } }], /changes\[0\].*method\.steps needs a fresh start/);
  refused([{ step: 1, action: [0] }], /learns as it goes/, "cart-pendulum-trees");
});
