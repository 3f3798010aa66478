// One update of a method's pencil example, as questions: one for each line that has a result.

import { greatest } from "d3-array";
import type { Equation, Formula, Term, TraceLine } from "../library/generated.js";
import { Inspector } from "../library/inspector/index.js";
import type { Config, MethodConfig } from "../library/types.js";
import { createScene } from "../scenes/index.js";

export interface Exercise {
  config: Config;
  step: number;
  lines: TraceLine[];
  actionNames: string[] | undefined;
}

/** More than this make a step longer, but no better to practise on. */
const MOST_QUESTIONS = 6;

const resultOf = ({ equation }: TraceLine) => equation.result?.numbers[0];

/** Of the example's steps, the one with the most to work out. */
export function exerciseFor(kind: MethodConfig["kind"], seed: number): Exercise {
  const probe = new Inspector({ problem: { kind: "line" }, method: { kind } }, false);
  const config: Config = { ...JSON.parse(probe.model.lesson().pencil), seed };
  probe.lab.free();

  const { lab, model, shape } = new Inspector(config, false);
  const steps: Pick<Exercise, "step" | "lines">[] = [];
  while (!lab.done) {
    lab.advance(1);
    steps.push({ step: lab.stats().step, lines: model.lines() });
  }
  const { actionNames } = createScene(lab.config.problem, shape);
  lab.free();
  // Steps that are as good take turns, so that seeds differ even where the run does not.
  const turn = (step: number) => ((step * 7 + seed) % steps.length) / steps.length;
  const work = ({ step, lines }: (typeof steps)[number]) =>
    Math.min(MOST_QUESTIONS, lines.filter(resultOf).length) - lines.length / 100 + turn(step) / 2;
  return { config, actionNames, ...(greatest(steps, work) ?? steps[0]) };
}

/** The network rounds to 32 bits on the way from one line to the next. */
const isEqual = ({ numbers }: Term, number: number) =>
  numbers.length === 1 && Math.abs(numbers[0] - number) <= 1e-6 * Math.abs(number);

/** Under another symbol, a round number or one that the line was given is equal only by chance. */
function isResultOf({ result, from }: Equation, term: Term): boolean {
  const [number] = term.numbers;
  if (!result || !isEqual(term, result.numbers[0])) return false;
  const wasGiven = from.some((part) => typeof part !== "string" && isEqual(part, number));
  return result.symbol === term.symbol || !(wasGiven || Number.isInteger(8 * number));
}

/** A line's formula, with each earlier result replaced by its name, so that none is given away. */
export function withoutResults(lines: TraceLine[], index: number, formula: Formula): Formula {
  const earlier = lines.slice(0, index).map(({ equation }) => equation);
  return formula.map((part) => {
    const source =
      typeof part === "string" ? -1 : earlier.findLastIndex((it) => isResultOf(it, part));
    return source < 0 ? part : `[line ${source + 1}]`;
  });
}

/** The numbers on show are rounded, so an answer that is worked out from them is a little off. */
export function isRight(typed: number, { equation }: TraceLine): boolean {
  const exact = equation.result?.numbers[0] ?? 0;
  return Math.abs(typed - exact) <= 0.015 * Math.abs(exact) + 0.002;
}
