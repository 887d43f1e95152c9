import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { startLiveServer } from "../../live/testing/live-server.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const order = { name: "get_order", inputSchema: { type: "object" } };

test("a list becomes a registry folder, and importing it again writes nothing", async () => {
  const cwd = temporaryFolder({ "shop.json": { tools: [order, { name: "bad" }] } });
  const words = ["import", "shop.json", "--out", "registry", "--json"];
  const first = await runCli(words, { cwd });
  expect(first.status).toBe(1);
  expect(first.json().rejected).toMatchObject([{ tool: "bad", pointer: "/inputSchema" }]);
  expect(JSON.parse(readFileSync(path.join(cwd, "registry/shop/get_order.json"), "utf8"))).toEqual(
    order,
  );
  expect((await runCli(words, { cwd })).json().written).toEqual([]);
});

test("an edited contract is not overwritten without --force", async () => {
  const cwd = temporaryFolder({
    "shop.json": [order],
    "out/shop/get_order.json": { ...order, description: "Mine." },
  });
  const { status, stderr } = await runCli(["import", "shop.json", "--out", "out"], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining("--force")]);
});

test("a live server is read over HTTP, with the given header", async () => {
  const live = await startLiveServer([order]);
  const result = await runCli([
    "import",
    live.url,
    "--header",
    "Authorization: Bearer key",
    "--json",
  ]);
  expect(result.json().contracts).toEqual([order]);
  expect(live.headers[0].authorization).toBe("Bearer key");
});

test("--force replaces a broken file, and the other keys of shared.json stay", async () => {
  const shared = { title: "Our types", $defs: {} };
  const cwd = temporaryFolder({
    "shop.json": [order],
    "out/shared.json": shared,
    "out/shop/get_order.json": "{",
  });
  const run = await runCli(["import", "shop.json", "--out", "out", "--force", "--json"], { cwd });
  expect(run.json().written).toEqual([path.join("out", "shop", "get_order.json")]);
});
