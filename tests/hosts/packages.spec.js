import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { serve } from "../browser/server.js";
import { step } from "../browser/support.js";
import { project } from "./support.js";

const FILES = {
  "package.json": '{ "type": "module" }',
  "train.ts": `import { init, Lab } from "qscape";
    await init();
    const lab = new Lab({ preset: "mountain-car-kq", seed: 1 });
    lab.run();
    console.log(String(lab.evaluate({ episodes: 100 }).meanReturn));`,
  "index.html":
    '<q-scape autoplay></q-scape><script type="module">import "qscape/element";</script>',
};
const here = (command, ...args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

for (const source of ["npm pack", "a git URL"]) {
  test(`the package from ${source} trains the car in Node, and shows the element under Vite`, async ({
    page,
  }) => {
    const { folder, run } = project(FILES);
    if (source === "npm pack") here("npm", "pack", "--pack-destination", folder);
    const { name, version } = JSON.parse(readFileSync("package.json"));
    run(
      "npm",
      "install",
      "vite",
      "typescript",
      source === "npm pack" ? `./${name}-${version}.tgz` : `git+${pathToFileURL(resolve("."))}`,
    );
    run("npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "train.ts");
    expect(Number(run("node", "train.js"))).toBeGreaterThan(90);
    run("npx", "vite", "build");
    await page.goto((await serve(join(folder, "dist"))).address);
    await expect.poll(() => step(page)).toBeGreaterThan(3);
  });
}

test("the crate packages, and its example trains the car", () => {
  here("cargo", "package", "--locked", "--allow-dirty", "-p", "qscape");
  expect(here("cargo", "run", "--locked", "--example", "car")).toMatch(
    /step 40000: \d+ points, return 9\d/,
  );
});

test("publishing keeps the releases that came before", () => {
  const { run } = project({ "origin/.keep": "" });
  run("git", "init", "--bare", "origin");
  const publish = (release) =>
    run(
      "sh",
      "-ec",
      `git init -q ${release}; cd ${release}; git remote add origin "$PWD/../origin"
      git -c user.name=test -c user.email=test@example.invalid commit -q --allow-empty -m start
      mkdir -p dist/site/releases/${release}; echo ${release} > dist/site/releases/${release}/qscape.js
      sh "${resolve("xtask/keep-releases.sh")}" >&2; cat dist/site/releases/*/qscape.js`,
    );
  expect(["one", "two"].map(publish)).toEqual(["one\n", "one\ntwo\n"]);
});
