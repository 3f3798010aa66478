// How smooth the page is: every preset at full speed with all panels. Naming presets prints only their rows.

import { presets } from "qscape";
import "../node/support.js";
import { browser, withElement } from "./browser.js";
import { median, print, publish } from "./report.js";

const TURNS = Number(process.env.TURNS ?? 3);

/** Runs in the page. */
async function play(triesBack) {
  callbacks.length = tasks.length = 0;
  const start = performance.now();
  el.play();
  await new Promise((resolve) => el.addEventListener("qscape-done", resolve));
  const result = {
    seconds: (performance.now() - start) / 1000,
    callbacks: [...callbacks],
    task: Math.max(0, ...tasks),
    backs: [],
  };
  const { totalSteps, transitions } = el.lab.stats();
  const places = [0.13, 0.47, 0.79, 1].flatMap((share) => [
    share * transitions,
    transitions + share * (totalSteps - transitions),
  ]);
  for (const step of triesBack ? new Set(places.map(Math.ceil)) : []) {
    el.lab.seek(step);
    await nextFrame();
    const pressed = performance.now();
    el.back();
    result.backs.push(performance.now() - pressed);
  }
  return { ...result, megabytes: memory.buffer.byteLength / 2 ** 20 };
}

async function measure(name) {
  const { page, firstPicture } = await withElement(name);
  const { seconds, callbacks, task, megabytes, backs } = await page.evaluate(
    play,
    !name.endsWith("-paper"),
  );
  await page.close();
  const slow = callbacks.toSorted((a, b) => a - b)[Math.ceil(0.99 * callbacks.length) - 1];
  return {
    seconds,
    rate: callbacks.length / seconds,
    slow,
    task,
    firstPicture,
    megabytes,
    back: Math.max(...backs),
  };
}

const marked = (value, limit) => (value <= limit ? value.toFixed(0) : `**${value.toFixed(0)}**`);
const COLUMNS = {
  seconds: ["run, s", (seconds) => seconds.toFixed(1)],
  rate: ["frames a second", (rate) => rate.toFixed(0)],
  slow: ["99% of callbacks, ≤ 16 ms", (ms) => marked(ms, 16)],
  task: ["longest task, ≤ 50 ms", (ms) => (ms ? marked(ms, 50) : "under 50")],
  firstPicture: ["first picture, ≤ 300 ms", (ms) => marked(ms, 300)],
  megabytes: ["memory, ≤ 128 MB", (megabytes) => marked(megabytes, 128)],
  back: ["slowest Back, ≤ 100 ms", (ms) => (ms >= 0 ? marked(ms, 100) : "")],
};

const only = process.argv.slice(2);
const names = only.length > 0 ? only : presets().map(({ name }) => name);
const results = names.map(() => []);
// A preset's turns lie minutes apart, so that one busy spell of the computer spoils only one.
for (let turn = 0; turn < TURNS; turn++)
  for (const [index, name] of names.entries()) results[index].push(await measure(name));
await browser.close();

const rows = [
  ["preset", ...Object.values(COLUMNS).map(([title]) => title)],
  ...names.map((name, index) => [
    `\`${name}\``,
    ...Object.entries(COLUMNS).map(([key, [, format]]) =>
      format(median(results[index].map((result) => result[key]))),
    ),
  ]),
];
if (only.length > 0) print(rows);
else publish("page", rows);
