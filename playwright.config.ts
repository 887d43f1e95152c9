import { defineConfig } from "@playwright/test";
import { chromiumOnPath } from "./e2e/support/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  // A worker starts a registry of its own, and two of them beside two browsers starve a small CI.
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumOnPath() },
  },
});
