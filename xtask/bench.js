// The benchmarks: each preset's target over 20 seeds, the policies in Gymnasium, and the page's speed.

import "./build.js";
import { run, setUpBrowser, setUpPython } from "./setup.js";

const firstSeed = process.argv[2] ?? "1";

run(
  "cargo",
  "run",
  "--locked",
  "--release",
  "-p",
  "experiments",
  "--bin",
  "presets",
  "--",
  firstSeed,
);
run("node", "tests/bench/gymnasium.js", setUpPython("gymnasium"), firstSeed);
setUpBrowser();
run("node", "tests/bench/page.js");
