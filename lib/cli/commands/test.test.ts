import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const tea = {
  name: "tea.order",
  inputSchema: {
    type: "object",
    properties: { blend: { type: "string" }, milk: { enum: ["oat"] } },
    required: ["blend"],
  },
  examples: [{ name: "plain", arguments: { blend: "assam" } }],
};
const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\r\n");

test("a failing example exits 1, and is named", async () => {
  const cwd = temporaryFolder({
    "tea.json": { ...tea, examples: [...tea.examples, { name: "empty", arguments: {} }] },
  });
  const { status, stdout } = await runCli(["test", "tea.json"], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/tea.order, "empty": blend is required.*1 of 2 examples passed/s);
});

test("each recorded call is judged on its own line, and repeated mistakes are counted", async () => {
  const call = (given) => ({ tool: "tea.order", arguments: given });
  const log = `${lines(call({ blend: "a" }), { role: "user" }, call({}), call({}), { tool: "tea.ordre" })}\n{cut off`;
  const { status, stdout } = await runCli(["test", "tea.json", "--calls", "-"], {
    cwd: temporaryFolder({ "tea.json": tea }),
    input: log,
  });
  expect(status).toBe(1);
  for (const words of [
    "-:3 tea.order: blend is required",
    "Did you mean tea.order?",
    "-:6: The line is not",
    "2 × tea.order /blend required",
    "1 of 5 recorded calls",
  ]) {
    expect(stdout).toContain(words);
  }
});

test("calls in a saved response are found, and restored from the export first", async () => {
  const call = { type: "function_call", name: "tea_order", arguments: '{"blend":"a","milk":null}' };
  const log = JSON.stringify({ output: [call] }, null, 2);
  const cwd = temporaryFolder({ "tea.json": tea, "log.jsonl": log });
  const run = await runCli(
    [
      "test",
      "tea.json",
      "--calls",
      "log.jsonl",
      "--target",
      "openai-responses",
      "--strict",
      "--json",
    ],
    { cwd },
  );
  expect([run.status, run.json().calls]).toMatchObject([
    0,
    [{ tool: "tea.order", line: 3, passed: true }],
  ]);
});

test("--json lists every call of a long log", async () => {
  const calls = Array(2001).fill({ tool: "tea.order", arguments: { blend: "a" } });
  const cwd = temporaryFolder({ "tea.json": tea, "log.jsonl": lines(...calls) });
  const run = await runCli(["test", "tea.json", "--calls", "log.jsonl", "--json"], { cwd });
  expect(run.json().calls.map(({ line }) => line)).toEqual(calls.map((_call, index) => index + 1));
});

test("a log with no calls in it is no pass", async () => {
  const cwd = temporaryFolder({ "tea.json": tea, "log.jsonl": lines({ role: "user" }) });
  expect(await runCli(["test", "tea.json", "--calls", "log.jsonl"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("holds no tool calls"),
  });
});
