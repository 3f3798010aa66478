import { expect } from "@playwright/test";
import { button, embed, frames, picture, test } from "./support.js";

const canvas = (page) => page.locator(".surface canvas");
const menu = (page) => page.getByLabel("What the surface shows");
const number = (text) => Number(text.replace("−", "-"));
const setView = (page, view) =>
  page.evaluate((view) => el.setAttribute("view", JSON.stringify(view)), view);

/** Opens a surface, and has every canvas keep the texts on it, each with the corners of its ink. */
async function open(page, attributes) {
  await page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { clearRect, drawImage, fillText } = prototype;
    prototype.clearRect = function (...args) {
      this.canvas.texts = [];
      clearRect.apply(this, args);
    };
    prototype.drawImage = function (source, ...args) {
      this.canvas.texts?.push(...(source.texts ?? []));
      drawImage.call(this, source, ...args);
    };
    prototype.fillText = function (text, x, y) {
      const ink = this.measureText(text);
      const [left, right] = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
      const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
      const corners = [
        { x: left, y: top },
        { x: right, y: top },
        { x: right, y: bottom },
        { x: left, y: bottom },
      ].map((corner) => this.getTransform().transformPoint(corner).toJSON());
      this.canvas.texts?.push({ text, corners });
      fillText.call(this, text, x, y);
    };
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await embed(page, `seed="1" ${attributes}`);
}

const texts = (within) => within.evaluate(({ texts = [] }) => texts.map(({ text }) => text));
const sentence = async (page) => (await texts(canvas(page))).join(" ");

/** The lowest and the highest value that the picture says it shows. */
async function extremes(page) {
  const name = await canvas(page).getAttribute("aria-label");
  return name
    .match(/run from (\S+) to (\S+),/)
    .slice(1)
    .map(number);
}

/** The same, worked out from the lab over the mountain car's states short of its goal. */
const extremesOf = (page, source) =>
  page.evaluate((source) => {
    const valueAt = new Function("lab", "state", `return ${source}`);
    const values = [];
    for (let row = 0; row <= 64; row++)
      for (let column = 0; column <= 64; column++) {
        const state = [-1.2 + (1.8 * column) / 64, -0.07 + (0.14 * row) / 64];
        values.push(valueAt(el.lab, state));
      }
    return [Math.min(...values), Math.max(...values)].map((end) => Number(end.toPrecision(3)));
  }, source);

/** Two convex shapes overlap unless one's side has all of the other beyond it. */
function overlap(a, b) {
  const hasOutside = (shape, other) =>
    shape.some((from, index) => {
      const to = shape[(index + 1) % 4];
      return other.every(
        ({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) <= 0,
      );
    });
  return !hasOutside(a, b) && !hasOutside(b, a);
}

test("labels never collide or leave the picture, from any side and at any size", async ({
  page,
}) => {
  await open(page, 'preset="cart-pendulum-trees" start-at="200" panels="surface"');
  const yaws = [-3, -2.3, -Math.PI / 2, -0.62, 0, 0.9, 1.7, 2.6];
  const cameras = [0.12, 0.58, 1.45].flatMap((pitch) => yaws.map((yaw) => [yaw, pitch]));
  const views = [...cameras.map((camera) => ({ camera })), { mode: "map" }];
  for (const [width, height, scale] of [
    [300, 190, [-123400, 0.5]],
    [390, 260, undefined],
    [680, 400, [-0.00012, 0.00015]],
  ]) {
    await page.setViewportSize({ width, height: 700 });
    await canvas(page).evaluate(({ parentElement: { style } }, height) => {
      Object.assign(style, { flex: "none", minHeight: "0", height: `${height}px` });
    }, height);
    await frames(page, 20);
    for (const view of views) {
      const drawn = await page.evaluate(
        async (view) => {
          const drawn = () => el.shadowRoot.querySelector(".surface canvas");
          const layout = () => JSON.stringify(drawn().texts);
          await new Promise(requestAnimationFrame);
          const old = layout();
          el.setAttribute("view", JSON.stringify(view));
          do await new Promise(requestAnimationFrame);
          while (layout() === old);
          return { texts: drawn().texts, width: drawn().width, height: drawn().height };
        },
        { ...view, shows: "q", scale },
      );
      const isInside = ({ x, y }) => x >= 0 && y >= 0 && x <= drawn.width && y <= drawn.height;
      const faults = drawn.texts.flatMap(({ text, corners }, index) => [
        ...(corners.every(isInside) ? [] : [`${text} is cut off`]),
        ...drawn.texts
          .slice(0, index)
          .filter((other) => overlap(corners, other.corners))
          .map((other) => `${text} touches ${other.text}`),
      ]);
      // Leaving every label out would be one way to keep them apart.
      const names = drawn.texts.map(({ text }) => text);
      for (const name of ["angle", "angular velocity", "Q"])
        if (!names.includes(name)) faults.push(`${name} is missing`);
      if (names.filter((text) => /^−?\d/.test(text)).length < 3) faults.push("too few numbers");
      expect.soft(faults, JSON.stringify([width, view])).toEqual([]);
    }
  }
});

test("its title is a menu of quantities, and each has the lab’s own numbers", async ({ page }) => {
  await open(page, 'preset="mountain-car-kq" start-at="3000" panels="surface"');
  await expect(page.locator(".surface .title b")).toHaveText("What each place and speed is worth");
  await page.evaluate(() => {
    window.before = new Qscape.Lab(el.config);
    before.seek(2999);
    window.action = el.lab.explain().lines.find(({ values }) => values.action).values.action;
  });
  for (const [shows, source] of [
    ["cost", "-lab.value(state)"],
    ["q", "lab.q(state, [0])"],
    ["change", "lab.q(state, action) - before.q(state, action)"],
    ["value", "lab.value(state)"],
  ]) {
    await menu(page).selectOption(shows);
    const expected = await extremesOf(page, source);
    const size = Math.max(...expected.map(Math.abs));
    const gap = async () =>
      Math.max(...(await extremes(page)).map((end, side) => Math.abs(end - expected[side])));
    await expect.poll(gap, { message: shows }).toBeLessThan(0.01 * size);
  }
  await menu(page).selectOption("policy");
  await expect.poll(() => texts(canvas(page))).toContain("force");
});

test("a locked scale holds through a rewind, and says when values leave it", async ({ page }) => {
  await open(page, 'preset="mountain-car-kq" start-at="3000" panels="surface" controls="timeline"');
  await expect.poll(async () => (await extremes(page))[1]).toBeGreaterThan(50);
  await frames(page, 20);
  const labels = await texts(canvas(page));
  await page.getByLabel("Lock the scale").check();
  await page.getByLabel("Timeline").fill("0.001");
  await expect.poll(async () => (await extremes(page))[1]).toBeLessThan(1);
  await frames(page, 20);
  expect(await texts(canvas(page))).toEqual(expect.arrayContaining(labels));
  await setView(page, { scale: [5, 6] });
  await expect.poll(() => sentence(page)).toContain("Off the locked scale");
});

test("while Q is flat it shows the search, unless Q is asked for", async ({ page }) => {
  await open(page, 'preset="rocket-trees" start-at="3000" panels="surface"');
  await expect(page.locator(".surface .title b")).toHaveText("Where it has been");
  await expect.poll(() => sentence(page)).toMatch(/Every state is still worth 0.*crashes/);
  const early = await picture(canvas(page));
  await setView(page, { step: 9000 });
  await expect.poll(() => picture(canvas(page))).not.toBe(early);
  await menu(page).selectOption("value");
  await expect.poll(() => sentence(page)).toContain("At x velocity 0, y velocity 0.");
  expect(await extremes(page)).toEqual([0, 0]);
});

test("a slice over two actions has numbers on it", async ({ page }) => {
  const method = { kind: "tabular", steps: 3000, explore: 1 };
  const config = JSON.stringify({ problem: { kind: "rocket" }, method });
  const view = JSON.stringify({ pinned: [2.5, 2.5, 0, 0] });
  await open(page, `config='${config}' view='${view}' start-at="3000" panels="slice"`);
  const best = await page.evaluate(() => el.lab.value([2.5, 2.5, 0, 0]));
  await expect
    .poll(async () => (await texts(page.locator(".slice canvas"))).map(number).slice(-6))
    .toEqual(Array(6).fill(expect.closeTo(best, 0)));
});

test("a diverged run says so, and its colour bar has true numbers", async ({ page }) => {
  const method = { update: "semi-gradient", alpha: 30, steps: 200 };
  const config = JSON.stringify({ preset: "swing-up-kq", method });
  await open(page, `config='${config}' start-at="200" panels="surface"`);
  await expect.poll(() => sentence(page)).toContain("Diverged");
  await frames(page, 20);
  const largest = Math.max(...(await extremes(page)).map(Math.abs));
  const inFull = (text) => number(text.replace("k", "e3").replace("M", "e6"));
  const numbers = (await texts(canvas(page))).map(inFull).filter(Number.isFinite);
  expect(largest).toBeGreaterThan(500);
  expect(Math.max(...numbers)).toBeGreaterThan(largest / 2.5);
  expect(Math.max(...numbers)).toBeLessThan(largest * 1.3);
});

test("with no panels named, it has two controls, and one opens the rest", async ({ page }) => {
  await open(page, 'preset="mountain-car-kq"');
  await expect(page.locator(".surface :is(button, select, input)")).toHaveCount(2);
  await button(page, "Surface options").click();
  await expect(page.getByLabel("Lock the scale")).toBeVisible();
});
