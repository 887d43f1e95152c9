import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const pay = (amount, description = "Pays a bill.") => ({
  name: "pay",
  description,
  inputSchema: { type: "object", properties: { amount }, required: ["amount"] },
});
const upTo = (maximum) => ({ type: "number", maximum });

test("a break exits 1 and shows its witness; the reverse exits 0", async () => {
  const cwd = temporaryFolder({ "old.json": pay(upTo(100)), "new.json": pay(upTo(50)) });
  const { status, stdout } = await runCli(["diff", "old.json", "new.json"], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/breaking +`amount` must now be at most 50.*\n +call: \{"amount":51\}/);
  const reverse = await runCli(["diff", "new.json", "old.json", "--json"], { cwd });
  expect([reverse.status, reverse.json().verdict]).toEqual([0, "safe"]);
});

test("two registry folders are each read against their own shared types", async () => {
  const usesMoney = pay({ $ref: "shared#/$defs/Money" });
  const cwd = temporaryFolder({
    "a/shared.json": { $defs: { Money: upTo(100) } },
    "a/bank/pay.json": usesMoney,
    "a/shop/pay.json": pay(upTo(1)),
    "b/shared.json": { $defs: { Money: upTo(50) } },
    "b/bank/pay.json": usesMoney,
  });
  expect((await runCli(["diff", "a", "b", "--json"], { cwd })).json().changes).toMatchObject([
    {
      server: "bank",
      tool: "pay",
      severity: "breaking",
      sharedType: { name: "Money" },
      witness: { amount: 51 },
    },
    { server: "shop", tool: "pay", id: "tool-removed" },
    { type: "Money", severity: "review" },
  ]);
});

test("contract text stays text in a terminal and in Markdown", async () => {
  const hostile = "\u001b[2J [click](https://example.com) <img src=x> @everyone";
  const cwd = temporaryFolder({ "old.json": pay(true), "new.json": pay(true, hostile) });
  expect((await runCli(["diff", "old.json", "new.json"], { cwd })).stdout).not.toContain("\u001b");
  const { stdout } = await runCli(["diff", "old.json", "new.json", "--format", "markdown"], {
    cwd,
  });
  expect(stdout).toContain("click");
  expect(stdout).not.toMatch(/\[click\]\(|(?<!\\)<img|@everyone|https:\/\/example/);
});

test("a line break in a contract cannot start a line of the output", async () => {
  const inputSchema = { type: "object", properties: { "a\n::error::forged": true } };
  const cwd = temporaryFolder({ "old.json": { name: "pay", inputSchema }, "new.json": pay(true) });
  const { stdout } = await runCli(["diff", "old.json", "new.json"], { cwd });
  expect(stdout).toContain("\n  | ::error::forged");
  expect(stdout).not.toMatch(/^\s*::error/m);
});

test("a tool that cannot be read is a failure to run, not a removal", async () => {
  const cwd = temporaryFolder({ "a/pay.json": pay(true), "b/pay.json": '{"name": "pay",\n oops' });
  const { status, stderr } = await runCli(["diff", "a", "b"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/pay\.json.*line 2/is)]);
});
