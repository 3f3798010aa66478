// Builds each recipe of the manual with the real tool. The snippets are read from the manual itself.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { serve } from "../browser/server.js";
import { button, colours, downloaded, step } from "../browser/support.js";
import { project, quarto, recipe } from "./support.js";

const script = readFileSync("dist/qscape.js");
const FIGURE = '<q-scape preset="line-nw" panels="world surface"></q-scape>';
const MARKDOWN = `# Notes\n\n<div>${FIGURE}</div>\n`;

test.beforeEach(({ page }) => page.route(/^https?:\/\/(?!127\.0\.0\.1)/, (route) => route.abort()));

async function drive(page, folder, name) {
  await page.goto(pathToFileURL(join(folder, name)).href);
  await button(page, "Play").click();
  await expect.poll(() => step(page)).toBeGreaterThan(3);
  await expect.poll(() => colours(page.locator(".surface canvas"))).toBeGreaterThan(10);
}

const expectTheme = (page, scheme) =>
  expect(page.locator("q-scape .root")).toHaveCSS("color-scheme", scheme);

test("plain HTML", async ({ page }) => {
  const { folder } = project({ "qscape.js": script, "notes.html": recipe("Embedding") });
  await page.goto(pathToFileURL(join(folder, "notes.html")).href);
  await page.getByRole("slider").fill("0.5");
  await expect
    .poll(() =>
      page
        .locator("q-scape")
        .evaluate(({ lab }) => lab.stats().step + lab.config.method.bandwidth[1]),
    )
    .toBe(501.3);
});

test("mdBook, with its theme menu and its arrow keys", async ({ page }) => {
  const { folder, run } = project({
    "qscape.js": script,
    "book.toml": recipe("mdBook"),
    "src/SUMMARY.md": "- [A](a.md)\n- [B](b.md)",
    "src/a.md": MARKDOWN,
    "src/b.md": "# B",
  });
  run("mdbook", "build");
  await drive(page, folder, "book/a.html");
  await page.getByLabel("Timeline").press("ArrowRight");
  await expectTheme(page, "light");
  await page.getByTitle("Change theme").click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await expectTheme(page, "dark");
  expect(page.url()).toContain("a.html");
});

test("MkDocs Material, with its palette switch", async ({ page }) => {
  const palette = ["default", "slate"].map((scheme) => ({
    scheme,
    toggle: { icon: "material/brightness-4", name: `Leave ${scheme}` },
  }));
  const settings = `site_name: Notes\ntheme: ${JSON.stringify({ name: "material", font: false, palette })}\n${recipe("MkDocs Material")}`;
  const { folder, run } = project({
    "docs/qscape.js": script,
    "mkdocs.yml": settings,
    "docs/index.md": MARKDOWN,
  });
  run("mkdocs", "build");
  await drive(page, folder, "site/index.html");
  await expectTheme(page, "light");
  await page.getByTitle("Leave default").click();
  await expectTheme(page, "dark");
});

test("Sphinx", async ({ page }) => {
  const { folder, run } = project({
    "_static/qscape.js": script,
    "conf.py": recipe("Sphinx"),
    "index.rst": `Notes\n=====\n\n.. raw:: html\n\n   ${FIGURE}\n`,
  });
  run("sphinx-build", ".", "site");
  await drive(page, folder, "site/index.html");
});

test("a page with RequireJS, as older Sphinx themes and classic notebooks have", async ({
  page,
}) => {
  const { folder, run } = project({
    "qscape.js": script,
    "package.json": "{}",
    "own.js": "define(() => 42)",
    "notes.html": `<script src="node_modules/requirejs/require.js"></script>
      <script src="qscape.js"></script>${FIGURE}`,
  });
  run("npm", "install", "requirejs");
  await drive(page, folder, "notes.html");
  const own = () => new Promise((resolve, reject) => window.require(["own"], resolve, reject));
  expect(await page.evaluate(own)).toBe(42);
  await button(page, "Share").click();
  await page.getByText("Pictures and tables").click();
  expect(await downloaded(page, "Transitions as CSV")).toContain("reward");
});

for (const isOneFile of [false, true]) {
  test(`Quarto, with embed-resources: ${isOneFile}`, async ({ page }) => {
    const { folder, run } = project({
      "qscape.js": script,
      "notes.qmd": `---\nembed-resources: ${isOneFile}\n${recipe("Quarto")}---\n\n${MARKDOWN}`,
    });
    run(...quarto, "render", "notes.qmd");
    if (isOneFile) rmSync(join(folder, "qscape.js"));
    await drive(page, folder, "notes.html");
  });
}

test("reveal.js, which scales its slides and listens for keys", async ({ page }) => {
  const deck = `<!doctype html><link rel="stylesheet" href="node_modules/reveal.js/dist/reveal.css"><style>.reveal-viewport { background: #111 }</style>
    <div class="reveal"><div class="slides"><section>${recipe("reveal.js")}</section><section>Next</section></div></div>
    <script src="qscape.js"></script><script src="node_modules/reveal.js/dist/reveal.js"></script><script>Reveal.initialize()</script>`;
  const { folder, run } = project({ "qscape.js": script, "deck.html": deck, "package.json": "{}" });
  run("npm", "install", "reveal.js");
  await drive(page, folder, "deck.html");
  await expectTheme(page, "dark");
  await page.locator(".surface canvas").press("ArrowRight");
  expect(await page.evaluate(() => Reveal.getIndices().h)).toBe(0);
  await page.keyboard.press("PageDown");
  expect(await page.evaluate(() => Reveal.getIndices().h)).toBe(1);
});

test("a Jupyter notebook, run and exported", async ({ page }) => {
  const cell = {
    cell_type: "code",
    id: "a",
    metadata: {},
    execution_count: null,
    outputs: [],
    source: recipe("Jupyter"),
  };
  const { folder, run } = project({
    "qscape.js": script,
    "notes.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [cell] }),
  });
  run("jupyter", "nbconvert", "--to", "html", "--execute", "notes.ipynb");
  await drive(page, folder, "notes.html");
});

test("an iframe, to a site under some path, from a page that may run no script", async ({
  page,
}) => {
  const [release] = readdirSync("dist/site/releases");
  const site = await serve("dist");
  const frame = `<iframe src="${site.address}/site/releases/${release}/embed.html#preset=line-nw" width="1000" height="800"></iframe>`;
  await page.goto(
    (
      await serve(
        "dist",
        { "/index.html": frame },
        { "content-security-policy": "script-src 'none'" },
      )
    ).address,
  );
  await expect
    .poll(() =>
      page
        .frameLocator("iframe")
        .locator("q-scape")
        .evaluate(({ lab }) => lab?.config.preset === "line-nw" && lab.stats().step > 3),
    )
    .toBe(true);
});
