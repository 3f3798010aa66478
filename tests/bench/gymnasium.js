// Scores our trained policies in Gymnasium's own environments, and in ours from the same starts.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { createProblem } from "qscape";
import { finished } from "../node/support.js";
import { median, publish } from "./report.js";

const [python, firstSeed] = process.argv.slice(2);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function score(lab, environment) {
  const child = spawn(python, ["tests/bench/episodes.py", environment], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  let starts;
  for await (const line of createInterface(child.stdout)) {
    const { states, returns } = JSON.parse(line);
    starts ??= states;
    if (!states.some(Boolean))
      return [mean(returns), mean(starts.map((start) => ownReturn(lab, start)))];
    child.stdin.write(`${JSON.stringify(states.map((state) => state && lab.policy(state)))}\n`);
  }
  throw new Error(`${environment} ended early.`);
}

function ownReturn(lab, start) {
  const problem = createProblem(lab.config.problem);
  let [outcome, sum] = [{ next: start }, 0];
  for (let step = 0; step < problem.timeLimit && !outcome.terminal; step++) {
    outcome = problem.step(outcome.next, lab.policy(outcome.next));
    sum += outcome.reward;
  }
  return sum;
}

const rows = [
  ["preset", "Gymnasium's environment", "median return there", "in ours", "largest gap on a seed"],
];
for (const [preset, environment] of [
  ["mountain-car-kq", "MountainCarContinuous-v0"],
  ["swing-up-kq", "Pendulum-v1"],
]) {
  const scores = [];
  for (let turn = 0; turn < 20; turn++)
    scores.push(await score(finished({ preset, seed: Number(firstSeed) + turn }), environment));
  const medians = [0, 1].map((side) => median(scores.map((pair) => pair[side])).toFixed(1));
  const gap = Math.max(...scores.map(([theirs, ours]) => Math.abs(theirs - ours)));
  rows.push([`\`${preset}\``, `\`${environment}\``, ...medians, gap.toFixed(3)]);
}
publish("gymnasium", rows);
