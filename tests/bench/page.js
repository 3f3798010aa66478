// Times each tuned preset at full speed in the real page, against the same run with no page.

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { init, presets } from "qscape";
import { median, publish } from "./report.js";

/** Runs in the page. */
async function measure(config) {
  const bare = new Qscape.Lab(config);
  const bareStart = performance.now();
  bare.run();
  const alone = performance.now() - bareStart;
  bare.free();

  const element = document.querySelector("q-scape");
  element.setAttribute("speed", "max");
  element.config = config;
  await element.ready;
  callbacks.length = 0;
  const start = performance.now();
  await new Promise((resolve) => element.addEventListener("qscape-done", resolve, { once: true }));
  return { alone, shown: performance.now() - start, callbacks };
}

await init();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
await page.addInitScript(() => {
  const request = requestAnimationFrame;
  window.callbacks = [];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      callbacks.push(performance.now() - start);
    });
});
await page.goto(pathToFileURL("dist/site/index.html").href);
await page.evaluate(() => document.querySelector("q-scape").ready);

const rows = [["preset", "in the page, s", "alone, s", "ratio", "99% of frames' work within, ms"]];
for (const { name } of presets().filter(({ name }) => !name.endsWith("-paper"))) {
  const runs = [];
  for (const seed of [1, 2, 3]) runs.push(await page.evaluate(measure, { preset: name, seed }));
  const [shown, alone] = ["shown", "alone"].map(
    (key) => median(runs.map((run) => run[key])) / 1000,
  );
  const frames = runs.flatMap((run) => run.callbacks).sort((a, b) => a - b);
  const slow = frames[Math.floor(0.99 * frames.length)];
  rows.push([
    `\`${name}\``,
    shown.toFixed(2),
    alone.toFixed(2),
    alone < 0.05 ? "" : (shown / alone).toFixed(1),
    slow.toFixed(0),
  ]);
}
await browser.close();
publish("page", rows);
