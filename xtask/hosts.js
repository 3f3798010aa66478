// Tries the built script in real hosts, in other browsers, and as a package. It installs them all.

import "./wheel.js";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { condaPrefix, root, run, setUpBrowser, setUpPython, which } from "./setup.js";

const python = setUpPython("mkdocs-material", "sphinx", "jupyterlab", "openpyxl");
const programs = join(root, "build/programs");
process.env.PATH = [dirname(python), process.env.PATH, join(condaPrefix(programs), "bin")].join(
  delimiter,
);

if (!which("mdbook") || !which("quarto")) {
  if (!which("micromamba"))
    throw new Error("Install mdbook and quarto, or micromamba to fetch them.");
  run("micromamba", "create", "-q", "-y", "-p", programs, "-c", "conda-forge", "mdbook", "quarto");
}
if (existsSync(programs)) process.env.CONDA_PROGRAMS = programs;
process.env.QUARTO_PYTHON = python;

if (!["firefox-esr", "WebKitWebDriver", "xvfb-run", "soffice"].every((name) => which(name))) {
  const packages = ["firefox-esr", "webkit2gtk-driver", "xvfb", "xauth", "libreoffice-calc-nogui"];
  if (process.getuid?.() !== 0) throw new Error(`Install Debian's ${packages.join(", ")}.`);
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...packages);
}

setUpBrowser();
run("npx", "playwright", "test", "--config", "tests/hosts", ...process.argv.slice(2));
