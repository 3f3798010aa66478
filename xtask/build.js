// Builds dist/: the library, the one-file script and the site.

import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root, run, setUp, wasmTarget } from "./setup.js";

process.chdir(root);
setUp();
buildWasm();
await bundle();
run("npx", "tsc", "-p", "www/tsconfig.types.json");
(await import("./site.js")).buildSite();

function buildWasm() {
  run("cargo", "build", "--locked", "--release", "--lib", "--target", wasmTarget);
  const compiled = join(
    process.env.CARGO_TARGET_DIR ?? "target",
    wasmTarget,
    "release/qscape.wasm",
  );
  const packed = "build/qscape.wasm.gz";
  if (existsSync(packed) && statSync(packed).mtimeMs > statSync(compiled).mtimeMs) return;

  mkdirSync("build", { recursive: true });
  run(
    "cargo",
    "run",
    "--locked",
    "--profile",
    "tool",
    "-p",
    "bindgen-task",
    "--",
    compiled,
    "build",
  );
  const bound = "build/qscape_bg.wasm";
  run("npx", "wasm-opt", "-O2", "--strip-debug", "--strip-producers", bound, "-o", bound);
  // Base64 compresses badly, so the module is compressed before it is inlined.
  writeFileSync(packed, gzipSync(readFileSync(bound), { level: 9 }));
}

async function bundle() {
  const { build } = await import("esbuild");
  rmSync("dist", { recursive: true, force: true });
  /** @type {import("esbuild").BuildOptions} */
  const shared = { bundle: true, target: "es2022", loader: { ".gz": "base64" } };
  await build({
    ...shared,
    entryPoints: ["www/index.ts"],
    format: "esm",
    outfile: "dist/index.js",
  });
  await build({
    ...shared,
    entryPoints: ["www/script.ts"],
    format: "iife",
    minify: true,
    outfile: "dist/qscape.js",
  });
}
