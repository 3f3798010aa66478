// Reruns the published experiments, and writes their table and figures into the manual.

import { run } from "./setup.js";

const program = ["--locked", "--release", "-p", "experiments", "--bin", "reproduce"];
run("cargo", "run", ...program, "--", ...process.argv.slice(2));
