import { count, figure } from "../draw/format.js";
import type { Happening, Milestone, Standing } from "../library/inspector/index.js";
import { plural } from "./grammar.js";

interface Told extends Milestone {
  standing: Standing;
  first: Standing;
  /** Such as "39 points". */
  size: string;
}

const lasts = ({ score }: Standing) => plural(Math.round(score.meanSteps), "step");
const succeeds = ({ score }: Standing) =>
  score.successRate === 1 ? "every test" : `${count(100 * score.successRate)}% of its tests`;

export const story = {
  firstGoal: (transitions: number) => `First success, after ${plural(transitions, "step")}.`,
  spreading: {
    online: "Watch the reward spread backward.",
    batch: "The next fits will spread its reward backward.",
  },
  refining: (standing: Standing, size: string) =>
    `Learning goes on. The policy now has a return of ${figure(standing.score.meanReturn)} in ` +
    `${lasts(standing)}, and the model has ${size}.`,
  captions: {
    valueSpreads: ({ standing }) =>
      `The reward has spread back to the start, which is now worth ${figure(standing.startValue, 2)}.`,
    policyImproves: ({ standing, first }) =>
      lasts(standing) === lasts(first)
        ? `Better: the policy’s return has risen from ${figure(first.score.meanReturn)} to ${figure(standing.score.meanReturn)}.`
        : `Better, but not there yet: the policy’s episodes now take ${lasts(standing)}, against ${count(first.score.meanSteps)} at first.`,
    policyWorks: ({ standing }) =>
      `The first policy that works: it succeeds in ${succeeds(standing)}, with a return of ${figure(standing.score.meanReturn)}.`,
    solved: ({ standing, transitions }) =>
      `Good enough, after ${plural(transitions, "step")} of learning: its episodes last ${lasts(standing)}, and return ${figure(standing.score.meanReturn)}.`,
    modelShrinks: ({ size }) => `The model sheds what it does not need, and is down to ${size}.`,
  } satisfies Record<Exclude<Happening, "firstGoal">, (told: Told) => string>,
  marks: {
    firstGoal: "first success",
    valueSpreads: "reward spreads",
    policyImproves: "better",
    policyWorks: "works",
    solved: "good enough",
    modelShrinks: "model shrinks",
  } satisfies Record<Happening, string>,
  curve: { return: "latest return", length: "steps lasted" },
  learned: (transitions: number, size: string) =>
    `Learned from ${plural(transitions, "step")}; kept in ${size}.`,
  next: { shove: "Now shove it", edit: "Now rebuild its world", drive: "Now try to beat it" },
};
