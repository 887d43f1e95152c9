import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI_WORDS, runCli, spawnCli } from "../testing/cli.ts";

const EXPORT = ["export", "examples/orders.json"];

test("a mistake in the words exits 2, and is JSON under --json", async () => {
  const { status, json, stderr } = await runCli(["diff", "only-one", "--json"]);
  expect([status, json()]).toEqual([2, { error: "missing required argument 'after'" }]);
  expect(stderr).toContain("toolcharter diff --help");
});

test("a reader that closes both pipes early is no failure", async () => {
  const child = spawnCli(EXPORT);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await once(child, "close"))[0]).toBe(0);
});

test.runIf(existsSync("/dev/full"))("output that a full disk loses exits 2", () => {
  const full = openSync("/dev/full", "w");
  const words = [...CLI_WORDS, "diff", "examples/orders.json", "examples/orders-next.json"];
  const { status, stderr } = spawnSync(process.execPath, words, {
    stdio: ["ignore", full, "pipe"],
  });
  closeSync(full);
  expect([status, String(stderr)]).toEqual([
    2,
    expect.stringMatching(/^toolcharter: Cannot write.*\n$/),
  ]);
});
