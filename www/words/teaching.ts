import { count } from "../draw/format.js";

export const teaching = {
  title: "The class’s title",
  add: "Add this view",
  link: "Link",
  linkHint: "Opens this class, with all its scenes.",
  file: "Offline file",
  empty: "Set the stage above as you want it, and press “Add this view”. Each view is one scene.",
  scene: (number: number) => `Scene ${count(number)}`,
  fields: { title: "Title", ask: "Question for the class", answer: "Answer" },
  answer: "Answer",
  show: "Show",
  raise: (number: number) => `Move scene ${count(number)} up`,
  remove: (number: number) => `Remove scene ${count(number)}`,
  ownData: "This run rests on your own code or log, which a class cannot carry.",
  noSite:
    "A link needs the site attribute, with the address of a Qscape site. The offline file does not.",
};

export const practice = {
  heading: (method: string, seed: number, step: number) =>
    `${method}: seed ${seed}, step ${count(step)}`,
  hint: "Work out each line to three significant digits. “[line 4]” stands for your result in that line.",
  seed: "Seed",
  another: "Another",
  sheet: "Sheet with answers",
  print: "Print",
  check: "Check",
  result: (line: number) => `Result of line ${line}`,
  right: "Right. That is the learner’s own result.",
  soFar: "Right so far. Go on to the last line.",
  blank: "Type a result first.",
  noNumber: (line: number, typed: string) => `Line ${line} needs a number, but has “${typed}”.`,
  wrong: (line: number, text: string) => `It goes wrong at line ${line}: ${text}.`,
  skipped: "The mistake may be in a line above that you left blank. Fill those in to find it.",
  answers: "Answers",
  answer: (line: number, symbol: string, value: string) => `line ${line}: ${symbol} = ${value}`,
};
