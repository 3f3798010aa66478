// Builds dist/: the library, the one-file script and the site.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, setUp, wasmTarget } from "./setup.js";

process.chdir(root);
setUp();
await buildWasm();
const release = await bundle();
run("npx", "tsc", "-p", "www/tsconfig.types.json");
(await import("./site.js")).buildSite(release);

async function buildWasm() {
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
  run("npx", "wasm-opt", "-Oz", "--strip-debug", "--strip-producers", bound, "-o", bound);
  // Base64 compresses badly, so the module is compressed before it is inlined.
  const { gzipAsync } = await import("@gfx/zopfli");
  writeFileSync(packed, await gzipAsync(readFileSync(bound), { numiterations: 3 }));
}

/** Gives the name of this release, which follows from the script itself. */
async function bundle() {
  const { build } = await import("esbuild");
  rmSync("dist", { recursive: true, force: true });
  /** @type {import("esbuild").BuildOptions} */
  const shared = { bundle: true, target: "es2022", loader: { ".gz": "base64" } };
  const classic = { ...shared, format: /** @type {const} */ ("iife"), minify: true };
  await build({ ...classic, entryPoints: ["www/study/worker.ts"], outfile: "build/worker.txt" });
  await build({
    ...shared,
    entryPoints: ["www/index.ts"],
    format: "esm",
    outfile: "dist/index.js",
  });
  await build({
    ...classic,
    entryPoints: ["www/site/address.ts"],
    outfile: "dist/site/address.js",
  });
  // What the manual's tables and the tests need beyond the public names.
  const inner = ["core/view", "core/wasm", "core/paths", "share/link"].map(
    (name) => `export * from "./www/${name}.ts";`,
  );
  await build({
    ...shared,
    stdin: { contents: inner.join(""), resolveDir: "." },
    format: "esm",
    outfile: "build/inner.js",
  });
  const { outputFiles } = await build({ ...classic, entryPoints: ["www/script.ts"], write: false });

  // Hosts may inline the script, in any encoding. So may Share, which reads the wrapping function's source.
  const inlinable = outputFiles[0].text
    .replace(/<(?=\/?script|!--)/gi, "\\x3c")
    .replace(/[^\0-\x7f]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const release = createHash("sha256").update(inlinable).digest("hex").slice(0, 10);
  writeFileSync(
    "dist/qscape.js",
    `(function qscapeScript(qscapeRelease){${inlinable}})("${release}");\n`,
  );
  return release;
}
