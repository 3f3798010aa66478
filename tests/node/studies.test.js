import assert from "node:assert/strict";
import { test } from "node:test";
import { race, sweep } from "qscape";
import { finished } from "./support.js";

const table = { problem: { kind: "line" }, method: { kind: "tabular", steps: 300 } };
const trees = {
  problem: { kind: "line" },
  method: { kind: "fitted-q", iterations: 4, data: { transitions: 300 } },
};

test("a race gives each seed's own result, and their median, quartiles and bootstrap interval", async () => {
  const shares = [];
  const entries = await race({
    configs: [table, trees],
    seeds: 9,
    episodes: 10,
    onProgress: (share) => shares.push(share),
  });
  assert.deepEqual([shares, shares.at(-1)], [shares.toSorted((a, b) => a - b), 1]);
  for (const [index, { runs, summary, curve }] of entries.entries()) {
    const returns = runs.map(
      ({ seed }) =>
        finished({ ...[table, trees][index], seed }).evaluate({ episodes: 10 }).meanReturn,
    );
    assert.deepEqual(
      runs.map(({ meanReturn }) => meanReturn),
      returns,
    );
    const sorted = returns.toSorted((a, b) => a - b);
    const { median, low, high, transitions } = curve.at(-1);
    assert.deepEqual([low, median, high, transitions], [sorted[2], sorted[4], sorted[6], 300]);
    // A resampled median of nine is at most the second value with chance 0.030, and the third with 0.145.
    assert.equal(summary.meanReturn.median, sorted[4]);
    assert.ok(sorted[1] <= summary.meanReturn.low && summary.meanReturn.low <= sorted[2]);
    assert.ok(sorted[6] <= summary.meanReturn.high && summary.meanReturn.high <= sorted[7]);
  }
});

test("a sweep has a cell for each pair of values, whose config repeats its run", async () => {
  const cells = await sweep({
    config: trees,
    settings: { "method.tree.minLeaf": [5, 50], "problem.gain": [0.1, 0.2, 0.3] },
    seeds: [4, 8],
  });
  assert.deepEqual(
    cells.map(({ config }) => [config.method.tree.minLeaf, config.problem.gain]),
    cells.map(({ values }) => values),
  );
  assert.deepEqual([cells.length, cells[1].values], [6, [5, 0.2]]);
  assert.equal(
    finished({ ...cells[4].config, seed: 8 }).evaluate().meanReturn,
    cells[4].runs[1].meanReturn,
  );
});

test("a study can be cancelled, and refuses bad options before it works", async () => {
  const stop = new AbortController();
  await assert.rejects(
    race({ configs: [table], signal: stop.signal, onProgress: () => stop.abort() }),
    { name: "AbortError" },
  );
  for (const [study, message] of [
    [() => race({ configs: [] }), /configs must be an array of 1 to 4/],
    [() => race({ configs: [table, { preset: "maze-tabular" }] }), /the same/],
    [() => race({ configs: [table, { method: { gamma: 2 } }] }), /In configs\[1\]: method\.gamma/],
    [() => race({ configs: [table], seeds: [1, 1] }), /seeds must be/],
    [() => race({ configs: [table], seed: 1 }), /options\.seed is not a setting/],
    [() => sweep({ config: table, settings: { gamma: [0.5] } }), /method\.gamma/],
    [
      () => sweep({ config: table, settings: { "method.gamma": [0.5, 1] } }),
      /method\.gamma must be/,
    ],
    [
      () => sweep({ config: table, settings: { "method.gama": [0.5] } }),
      /method\.gama is not a setting/,
    ],
  ])
    await assert.rejects(study, message);
});
