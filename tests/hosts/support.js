import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Conda's Quarto finds its parts only in an active environment. */
export const quarto = process.env.CONDA_PROGRAMS
  ? ["micromamba", "run", "-p", process.env.CONDA_PROGRAMS, "quarto"]
  : ["quarto"];

/** A new folder with these files, and a way to run commands in it. */
export function project(files) {
  const folder = mkdtempSync(join(tmpdir(), "qscape-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  return { folder, run };
}

/** A code block under a heading of the manual's page on embedding. */
export function recipe(heading, index = 0) {
  const [, section] = readFileSync("docs/embedding.md", "utf8").split(`# ${heading}\n`);
  return [...section.matchAll(/```\w+\n(.*?)```/gs)][index][1];
}
