import { defineConfig } from "@playwright/test";
import { isThorough } from "../thorough.js";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  grepInvert: isThorough ? undefined : /@thorough/,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1366, height: 900 },
    // Emulating a graphics card only costs time.
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] },
  },
});
