import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { runCli, spawnCli, temporaryFolder } from "../../testing/cli.ts";

const ship = {
  name: "ship",
  inputSchema: {
    type: "object",
    properties: { crate: { $ref: "shared#/$defs/Id" } },
    required: ["crate"],
  },
  outputSchema: { type: "array" },
};
const folder = (files = {}) =>
  temporaryFolder({
    "shared.json": { $defs: { Id: { type: "integer" } } },
    "depot/ship.json": ship,
    ...files,
  });

test("a payload as people save it passes, against the nearest shared types", async () => {
  const cwd = folder({ "call.txt": '\uFEFF{\r\n  "crate": 7, // the big one\r\n}' });
  expect(await runCli(["validate", "depot/ship.json", "call.txt"], { cwd })).toMatchObject({
    status: 0,
    stdout: "valid call to ship\n",
  });
});

test("violations exit 1, and digits are never rounded", async () => {
  const run = await runCli(["validate", "depot", "--json"], {
    cwd: folder(),
    input: '{"crate":9007199254740993}',
  });
  expect(run.status).toBe(1);
  expect(run.json()).toMatchObject({
    valid: false,
    violations: [{ pointer: "/crate", code: "inexact-number" }],
  });
  expect(run.stdout).not.toContain("9007199254740992");
});

test("a payload is waited for, from a program that is slow to write it", async () => {
  const child = spawnCli(["validate", "depot"], { cwd: folder() });
  const closed = once(child, "close");
  // More than a pipe holds, so that this resolves only once the command is reading.
  await new Promise((resolve) => child.stdin.write(" ".repeat(1024 * 1024), resolve));
  await sleep(100);
  child.stdin.end('{"crate": 7}');
  expect((await closed)[0]).toBe(0);
});

test("a bad result is printed for the channel that is asked for", async () => {
  const run = await runCli(
    ["validate", ".", "{}", "--tool", "depot/ship", "--result", "--channel", "json-rpc"],
    { cwd: folder() },
  );
  expect(run.json()).toMatchObject({
    code: -32603,
    message: expect.stringContaining("The result must be an array"),
  });
});

test.each([
  [["depot", "{}"], "Pick one with --tool"],
  [["depot", "{}", "--tool", "shipp"], "Did you mean ship?"],
  [["depot/ship.json", "{crate: 7}"], "line 1, column 2"],
])("%j cannot run", async (words, reason) => {
  const cwd = folder({ "depot/other.json": { ...ship, name: "other" } });
  expect(await runCli(["validate", ...words], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});
