// Exported CSV, as LibreOffice and pandas read it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { button, downloaded, embed } from "../browser/support.js";
import { project } from "./support.js";

const NAMES = ["θ", "=1\n+1"];

let files;
test.beforeEach(async ({ page }) => {
  await embed(page, 'panels="world"');
  await page.evaluate((names) => {
    const problem = {
      kind: "custom",
      state: names.map((name) => ({ name, min: -1, max: 1 })),
      action: [{ name: "push", min: -1, max: 1 }],
      start: () => [-0.5, 0.25],
      step: (state) => ({ next: state, reward: -1.5, terminal: false }),
    };
    el.setAttribute("start-at", "3");
    el.config = { problem, method: { kind: "tabular" } };
    return el.ready;
  }, NAMES);
  await button(page, "Share").click();
  files = project({ "steps.csv": await downloaded(page, "Transitions as CSV") });
});

test("pandas reads the names and the numbers", () => {
  const code = "import pandas; print(pandas.read_csv('steps.csv').to_json(orient='records'))";
  const rows = JSON.parse(files.run("python", "-c", code));
  expect(rows).toHaveLength(3);
  expect(rows[0]).toMatchObject({ θ: -0.5, reward: -1.5 });
});

test("LibreOffice reads numbers as numbers, and no name as a formula", () => {
  const profile = `-env:UserInstallation=${pathToFileURL(join(files.folder, "profile"))}`;
  // Version 7.4's converter ignores the byte order mark, so it is told: commas, quotes, UTF-8.
  const utf8 = "--infilter=CSV:44,34,76";
  files.run("soffice", profile, "--headless", utf8, "--convert-to", "fods", "steps.csv");
  const sheet = readFileSync(join(files.folder, "steps.fods"), "utf8");
  expect(sheet).toContain("<text:p>θ</text:p>");
  expect(sheet).toContain('office:value-type="float" office:value="-1.5"');
  expect(sheet).not.toContain("table:formula");
});
