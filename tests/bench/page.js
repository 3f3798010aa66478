// How smooth the page is: every preset at full speed with all panels, Back, sliders, and a slow processor.

import { readdirSync } from "node:fs";
import { presets } from "qscape";
import "../node/support.js";
import { browser, open } from "./browser.js";
import { median, publish, verdict } from "./report.js";

async function withElement(attributes) {
  const page = await open();
  await page.evaluate(
    (html) => (document.body.innerHTML = html),
    `<q-scape id="el" seed="1" speed="max" ${attributes}></q-scape>`,
  );
  await page.addScriptTag({ path: "dist/qscape.js" });
  const firstPicture = await page.evaluate(async () => {
    const start = performance.now();
    while (!el.shadowRoot?.querySelector(".world canvas[width]")) await nextFrame();
    return performance.now() - start;
  });
  await page.waitForTimeout(300);
  return { page, firstPicture };
}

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

const marked = (value, limit) => (value <= limit ? value.toFixed(0) : `**${value.toFixed(0)}**`);
const rows = [
  [
    "preset",
    "run, s",
    "99% of callbacks, ≤ 16 ms",
    "longest task, ≤ 50 ms",
    "memory, ≤ 128 MB",
    "slowest Back, ≤ 100 ms",
  ],
];
const firstPictures = [];
const only = process.argv.slice(2);
for (const { name } of presets().filter(({ name }) => only.length === 0 || only.includes(name))) {
  const { page, firstPicture } = await withElement(`preset="${name}"`);
  firstPictures.push(firstPicture);
  const { seconds, callbacks, task, megabytes, backs } = await page.evaluate(
    play,
    !name.endsWith("-paper"),
  );
  const slow = callbacks.toSorted((a, b) => a - b)[Math.ceil(0.99 * callbacks.length) - 1];
  rows.push([
    `\`${name}\``,
    seconds.toFixed(1),
    marked(slow, 16),
    task ? marked(task, 50) : "under 50",
    marked(megabytes, 128),
    backs.length > 0 ? marked(Math.max(...backs), 100) : "",
  ]);
  await page.close();
}
publish("page", rows);

/** Runs in the page: the milliseconds until a figure's picture changes, and until its rerun is finished. */
async function slide(figure) {
  figure.scrollIntoView({ behavior: "instant" });
  await figure.ready;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const slider = figure.shadowRoot.querySelector(".settings input[type=range]");
  const canvas = [...figure.shadowRoot.querySelectorAll("canvas")].at(-1);
  if (!slider) return [];
  const before = canvas.ariaLabel;
  slider.valueAsNumber -= (slider.max - slider.min) / 10;
  const start = performance.now();
  slider.dispatchEvent(new Event("input"));
  let finished;
  figure.ready.then(() => (finished = performance.now() - start));
  while (!finished && canvas.ariaLabel === before) await nextFrame();
  const answered = performance.now() - start;
  await figure.ready;
  return [[answered, finished]];
}

const slides = [];
for (const lesson of only.length > 0 ? [] : readdirSync("dist/site/lessons")) {
  const page = await open(`lessons/${lesson}`);
  for (const prediction of await page.locator(".prediction").all())
    await prediction.getByRole("radio").first().check();
  await page.evaluate(() =>
    Promise.all([...document.querySelectorAll("q-scape")].map(({ ready }) => ready)),
  );
  for (const figure of await page.locator("q-scape[settings]").all())
    slides.push(...(await figure.evaluate(slide)));
  await page.close();
}

const { page } = await withElement('preset="swing-up-kq"');
await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", {
  rate: 4,
});
const pauses = [];
for (let turn = 0; turn < 8; turn++) {
  await page.evaluate(() => {
    el.play();
    window.answer = new Promise((resolve) =>
      addEventListener(
        "click",
        (click) => nextFrame().then(() => resolve(performance.now() - click.timeStamp)),
        { once: true },
      ),
    );
  });
  await page.waitForTimeout(500);
  await page.getByRole("button", { name: "Pause" }).click({ force: true });
  pauses.push(await page.evaluate(() => answer));
}
await browser.close();

const line = (what, times, limit) => [
  what,
  median(times).toFixed(0),
  Math.max(...times).toFixed(0),
  limit ? `≤ ${limit}` : "",
  limit ? verdict(Math.max(...times) <= limit) : "",
];
publish("answers", [
  ["milliseconds until", "median", "worst", "target", "verdict"],
  line("the first picture, after the script has loaded", firstPictures, 300),
  line(
    `a lesson's slider changes its picture (${slides.length} sliders)`,
    slides.map(([answered]) => answered),
    200,
  ),
  line(
    "its rerun is finished",
    slides.map(([, finished]) => finished),
  ),
  line("Pause answers, with the processor slowed four times", pauses, 200),
]);
