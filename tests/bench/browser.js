// A page of the site in headless Chromium, with a record of its frames, long tasks and memory.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";

export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

function instrument() {
  const [request, instantiate] = [requestAnimationFrame, WebAssembly.instantiate];
  Object.assign(window, { callbacks: [], tasks: [], nextFrame: () => new Promise(request) });
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      if (callbacks.length < 1e4) callbacks.push(performance.now() - start);
    });
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    window.memory = made.instance.exports.memory;
    return made;
  };
  new PerformanceObserver((list) =>
    tasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
}

/** Without a path it is blank, and has no script yet. */
export async function open(path) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(instrument);
  await page.goto(path ? pathToFileURL(`dist/site/${path}`).href : "about:blank");
  return page;
}

/** A fresh page with one element at full speed. `firstPicture` counts from the end of the script. */
export async function withElement(preset) {
  const page = await open();
  await page.evaluate(
    (html) => (document.body.innerHTML = html),
    `<q-scape id="el" seed="1" speed="max" preset="${preset}"></q-scape>`,
  );
  const timePicture = async () => {
    const start = performance.now();
    while (!el.shadowRoot?.querySelector(".world canvas[width]")) await nextFrame();
    return performance.now() - start;
  };
  const script = readFileSync("dist/qscape.js", "utf8");
  const url = "https://example.test/qscape.js";
  await page.route(url, (route) =>
    route.fulfill({ body: `${script};window.firstPicture = (${timePicture})();` }),
  );
  await page.addScriptTag({ url });
  const firstPicture = await page.evaluate(() => window.firstPicture);
  await page.waitForTimeout(300);
  return { page, firstPicture };
}
