import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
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
