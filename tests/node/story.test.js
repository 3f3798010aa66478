// The three demos tell a story at the default pace. `npm run bench -- story` tries 20 seeds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Inspector } from "../../build/inner.js";
import { DEMOS, watchDemo } from "../story.js";
import { seedsUpTo } from "../thorough.js";

for (const preset of DEMOS) {
  const seeds = seedsUpTo(10, preset === "rocket-rounds" ? 1 : 2);
  test(`${preset} fails, is partway there, and is solved, on 4 seeds in 5`, () => {
    const shows = seeds.map((seed) => watchDemo(preset, seed));
    assert.ok(
      shows.filter(({ holds }) => holds).length >= 0.8 * seeds.length,
      JSON.stringify(shows),
    );
    for (const { told } of shows) assert.ok(told.includes("solved"));
  });
}

test("milestones are facts of the run, and go when it is rewound", () => {
  const inspector = new Inspector({ preset: "mountain-car-kq", seed: 1 }, true);
  const { lab } = inspector;
  lab.run();
  const { milestones } = inspector.status();
  const stepOf = (name) => milestones.find(({ happening }) => happening === name).step;
  assert.equal(stepOf("firstGoal"), lab.episodes().find(({ success }) => success).step);
  lab.seek(stepOf("solved"));
  assert.ok(lab.evaluate({ episodes: 3 }).meanReturn >= 90);
  lab.seek(stepOf("firstGoal") - 1);
  assert.deepEqual(inspector.status().milestones, []);
  lab.run();
  assert.deepEqual(inspector.status().milestones, milestones);
});
