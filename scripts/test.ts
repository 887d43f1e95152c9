// Runs the tests against the built product. With arguments, it runs only those unit tests.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { chromiumOnPath } from "../e2e/support/chromium.ts";

const root = path.resolve(import.meta.dirname, "..");
const { resolve } = createRequire(import.meta.url);
const VITEST = path.join(path.dirname(resolve("vitest/package.json")), "vitest.mjs");
const PLAYWRIGHT = resolve("@playwright/test/cli");

function run(program: string, ...words: string[]): void {
  const env = {
    ...process.env,
    TOOLCHARTER_TEST_CLI: path.join(root, "dist/cli.js"),
    TOOLCHARTER_TEST_WORKER: path.join(root, "dist/registry.worker.js"),
  };
  const { status } = spawnSync(process.execPath, [program, ...words], {
    cwd: root,
    env,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
}

const filters = process.argv.slice(2);
run(VITEST, "run", ...filters);
if (filters.length === 0) {
  if (chromiumOnPath() === undefined) run(PLAYWRIGHT, "install", "chromium");
  run(PLAYWRIGHT, "test");
}
