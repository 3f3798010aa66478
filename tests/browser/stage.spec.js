// The stage: what a visitor gets on the first screen, and in its tabs.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PROBLEMS } from "../cases.js";
import { button, embed, frames, openSite, openTab, step, test, writtenOn } from "./support.js";

const TABS = {
  "One update": ["steps"],
  "Actions here": ["slice"],
  "What it stores": ["model"],
  "How wrong": ["truth"],
  Charts: ["charts", "figures"],
  "Change something": ["settings"],
};
const DEMOS = ["Car", "Pendulum", "Rocket"];
const PHONE = { width: 390, height: 720 };

const parts = (page) =>
  page.locator(".card").evaluateAll((cards) => cards.map((card) => card.getAttribute("part")));

test("the first screen has at most 15 controls, and is at least half pictures", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await openSite(page);
  for (const demo of DEMOS) {
    await button(page, demo).click();
    await frames(page, 2);
    const controls = page.locator('q-scape :is(button, select, input, summary):not([role="tab"])');
    expect(await controls.filter({ visible: true }).count()).toBeLessThanOrEqual(15);
    let area = 0;
    for (const name of ["world", "surface"]) {
      const { width, height } = await page.locator(`.${name} canvas`).first().boundingBox();
      area += width * height;
    }
    expect(area / (1366 * 768)).toBeGreaterThanOrEqual(0.5);
    await expect(page.getByRole("tablist")).toBeInViewport({ ratio: 1 });
  }
});

test("a phone shows the task, both pictures and Play without scrolling", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openSite(page);
  for (const demo of DEMOS) {
    await button(page, demo).click();
    for (const part of [".task", ".world canvas", ".surface canvas", ".primary"])
      await expect(page.locator(part).first()).toBeInViewport({ ratio: 0.99 });
    for (const canvas of await page.locator(".pictures canvas").all())
      expect((await canvas.boundingBox()).height).toBeGreaterThan(130);
  }
});

test("every problem has a sentence of its own, with the run's own rewards", async ({ page }) => {
  await embed(page, "");
  const taskOf = async (problem) => {
    await page.evaluate((problem) => {
      el.config = { problem, method: { kind: "kq" } };
      return el.ready;
    }, problem);
    return page.locator(".task").textContent();
  };
  const tasks = [];
  for (const kind of PROBLEMS) tasks.push(await taskOf({ kind }));
  expect(new Set(tasks).size).toBe(PROBLEMS.length);
  expect(tasks.join()).not.toMatch(/NaN|undefined|as much reward/);
  expect(await taskOf({ kind: "mountain-car", goalReward: 7 })).toContain("the flag pays 7.");
});

test("each tab shows its panels as parts, keeps a picture in view, and passes axe", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openSite(page, "index.html#preset=maze-tabular");
  for (const [tab, panels] of Object.entries(TABS)) {
    await openTab(page, tab);
    await expect.poll(() => parts(page)).toEqual(["world", "surface", ...panels]);
    await frames(page, 2);
    const { violations } = await new AxeBuilder({ page })
      .options({ rules: { "target-size": { enabled: true } } })
      .setLegacyMode()
      .analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${tab}, ${id}: ${html}`)),
    ).toEqual([]);
    await page.getByRole("tabpanel").evaluate((drawer) => drawer.scrollIntoView({ block: "end" }));
    await expect(page.locator(".pictures canvas:visible").first()).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  }
  await openTab(page, "Change something");
  await expect(page.getByRole("tabpanel")).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "One update" })).toBeFocused();
});

test("an element that names its panels or controls shows just those", async ({ page }) => {
  await embed(page, 'panels="slice charts"');
  expect(await parts(page)).toEqual(["charts", "slice"]);
  await expect(page.getByRole("tab")).toHaveCount(0);
  await embed(page, 'controls="play"');
  await expect(page.locator(".toolbar button")).toHaveText(["Play"]);
  await expect(page.getByRole("tab")).toHaveCount(0);
});

test("APL is a method, and arrow keys in a closed menu start no run", async ({ page }) => {
  await embed(page, `preset="maze-tabular" view='{"tab":"change"}'`);
  await page.evaluate(() => (window.first = el.lab));
  for (const menu of await page.locator(":is(.toolbar, .settings) select").all())
    for (const key of ["ArrowDown", "Escape"]) await menu.press(key);
  expect(await page.evaluate(() => el.lab === first)).toBe(true);

  const method = page.getByLabel("Method", { exact: true }).first();
  await method.selectOption("apl");
  expect(await page.evaluate(() => el.config.method.data.source)).toBe("apl");
  await method.selectOption("fitted-q");
  expect(await page.evaluate(() => el.config.method.data.source)).not.toBe("apl");
});

for (const layout of [`view='{"tab":"actions"}'`, 'panels="world surface steps charts slice"']) {
  test(`with ${layout}, a trial plays in view and holds its first action`, async ({ page }) => {
    await page.setViewportSize(PHONE);
    await embed(page, `preset="maze-tabular" seed="1" start-at="300" ${layout}`);
    await button(page, "Try from here").click();
    const world = page.locator(".world canvas");
    await expect(world).toHaveAccessibleName(/First action: [↑→↓←]/);
    await expect(world).toBeInViewport({ ratio: 0.9 });
    expect(await step(page)).toBe(300);
  });
}

test("a trial obeys the speed", async ({ context }) => {
  const framesOfTrial = async (pace) => {
    const page = await context.newPage();
    // The clock is made up, so the computer's own speed plays no part.
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      let latest;
      window.count = 0;
      window.requestAnimationFrame = (call) =>
        request((time) => {
          if (time !== latest) [latest, window.count] = [time, count + 1];
          call(count * 100);
        });
    });
    const view = JSON.stringify({ pace, pinned: [0, 2] });
    await embed(page, `preset="maze-tabular" start-at="399" panels="world slice" view='${view}'`);
    const from = await button(page, "Try from here").evaluate((tryIt) => tryIt.click() ?? count);
    const to = await page.waitForFunction(
      () => el.shadowRoot.textContent.includes("where the trial ended") && count,
    );
    return (await to.jsonValue()) - from;
  };
  expect(await framesOfTrial(0.25)).toBeGreaterThan(2 * (await framesOfTrial(2)));
});

test("one of a thing is not plural", async ({ page }) => {
  await embed(page, 'preset="line-nw" seed="1" start-at="1" panels="model"');
  await expect(page.locator(".model header")).toContainText(/\b1 card\b/);
});

test("captions come from the run, go back with it, and end with what was learned", async ({
  page,
}) => {
  await embed(page, 'preset="mountain-car-kq" seed="1" speed="max"');
  const caption = page.locator('[part~="caption"]');
  await button(page, "Play").click();
  await page.waitForFunction(() => events.includes("done"));
  const points = await page.evaluate(() => el.lab.stats().modelSize);
  await expect(caption).toContainText(`Learned from 40,000 steps; kept in ${points} points.`);
  await expect(page.getByRole("button", { name: /^Now / })).toHaveCount(1);

  const first = await page.evaluate(() => el.lab.episodes().find(({ success }) => success).step);
  await page.evaluate((at) => el.setAttribute("view", `{"step": ${at}}`), first);
  await expect(caption).toContainText(`First success, after ${first.toLocaleString("en")} steps`);
});

test("a solved run shows its first, a middle and its last policy together", async ({ page }) => {
  await embed(page, 'preset="mountain-car-kq" seed="1" start-at="end"');
  await expect
    .poll(() => writtenOn(page.locator(".world canvas")))
    .toEqual(expect.arrayContaining(["at first", "partway", "now"]));
});

test("with reduced motion a playing run is a few stills", async ({ page }) => {
  const picturesIn60Frames = async (reducedMotion) => {
    await page.emulateMedia({ reducedMotion });
    await embed(page, 'preset="mountain-car-kq" seed="1"');
    await button(page, "Play").click();
    return page.locator(".world canvas").evaluate(async (canvas) => {
      const seen = new Set();
      for (let frame = 0; frame < 60; frame++) {
        await new Promise(requestAnimationFrame);
        seen.add(canvas.toDataURL());
      }
      return seen.size;
    });
  };
  expect(await picturesIn60Frames("reduce")).toBeLessThan(6);
  await page.goto("about:blank");
  expect(await picturesIn60Frames("no-preference")).toBeGreaterThan(30);
});
