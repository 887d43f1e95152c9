import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../api/client/client.ts";
import { createChange, publishChange } from "../../api/operations/changes.ts";
import { setUpAdmin } from "../../api/testing/caller.ts";
import { databaseForTest, startProcess } from "../../api/testing/process.ts";
import { contract, tool as toolEdit, upTo } from "../../registry/testing/team.ts";
import { temporaryFolder } from "../../testing/cli.ts";
import { listen } from "../../testing/listen.ts";
import { callAt } from "../testing/clients.ts";
import { PATIENTLY, spawnGateway, startTestGateway, tool } from "../testing/gateway.ts";
import { startScriptedServer } from "../testing/servers.ts";
import { registrySource } from "./registry-source.ts";

test("promise 9: killing the registry under load loses no call, and a restart still enforces", async () => {
  const registry = await startProcess(await databaseForTest());
  const admin = await setUpAdmin(registry.url);
  const publishLimit = async (maximum) => {
    const edits = [toolEdit("shop", contract("list_orders", { limit: upTo(maximum) }))];
    const { changeRequest: number } = await admin.call(createChange, { edits });
    await admin.call(publishChange, { number });
  };
  await publishLimit(10);

  const server = await startScriptedServer();
  const env = { ...admin.env, TOOLCHARTER_DATA_DIR: temporaryFolder() };
  const start = () =>
    spawnGateway(["--manifest", "shop", "--upstream", server.url, "--no-auth"], { env });
  let gateway = await start();
  const codeFor = async (limit) => (await callAt(gateway.url, "list_orders", { limit })).code;
  await expect.poll(() => codeFor(20), PATIENTLY).toBe("invalid_arguments");
  await publishLimit(20);
  await expect.poll(() => codeFor(20), PATIENTLY).toBeUndefined();

  const codes = [];
  let isLoaded = true;
  const agents = Array.from({ length: 8 }, async () => {
    while (isLoaded) codes.push(await codeFor(20));
  });
  const afterMoreCalls = (goal = codes.length + 200) =>
    expect.poll(() => codes.length, PATIENTLY).toBeGreaterThan(goal);
  await afterMoreCalls();
  await registry.stop("SIGKILL");
  await expect.poll(() => gateway.logs.some(({ level }) => level === "warn"), PATIENTLY).toBe(true);
  await afterMoreCalls();
  isLoaded = false;
  await Promise.all(agents);
  expect(new Set(codes)).toEqual(new Set([undefined]));
  expect(server.calls).toHaveLength(codes.length + 1);

  gateway.child.kill("SIGKILL");
  gateway = await start();
  expect([await codeFor(20), await codeFor(21)]).toEqual([undefined, "invalid_arguments"]);
}, 180_000);

/** A stand-in for a registry that goes wrong in ways that the real one does not. */
async function startFaultyRegistry() {
  const registry = { body: "<html>Bad gateway</html>", polls: 0, folder: temporaryFolder() };
  const { origin } = await listen((_request, response) => {
    registry.polls++;
    response.end(registry.body);
  });
  const client = createClient({ baseUrl: origin });
  return Object.assign(registry, {
    startGateway: () =>
      startTestGateway([], {
        source: registrySource({
          client,
          name: "shop",
          env: "production",
          folder: registry.folder,
        }),
      }),
    /** Resolves once a gateway has dealt with this release, and has asked again. */
    async serve(epoch, release) {
      const tools = [tool(`tool_${epoch}_${release}`)];
      registry.body = JSON.stringify({ name: "shop", epoch, release, tools });
      const seen = registry.polls;
      await expect.poll(() => registry.polls, PATIENTLY).toBeGreaterThan(seen + 1);
    },
  });
}

test("a gateway never goes back to a lower release, across restarts too, but takes a new epoch", async () => {
  const registry = await startFaultyRegistry();
  const first = await registry.startGateway();
  await registry.serve(2, 5);
  await registry.serve(2, 4);
  await registry.serve(1, 9);
  expect((await first.call("tool_2_5")).code).toBeUndefined();
  await first.stop();

  const second = await registry.startGateway();
  expect((await second.call("tool_2_5")).code).toBeUndefined();
  await registry.serve(3, 1);
  expect((await second.call("tool_3_1")).code).toBeUndefined();
});

test("with no manifest, or only a damaged copy, it refuses calls and reports itself unhealthy", async () => {
  const registry = await startFaultyRegistry();
  const first = await registry.startGateway();
  await registry.serve(1, 1);
  await first.stop();
  writeFileSync(path.join(registry.folder, readdirSync(registry.folder)[0]), '{"name":"sh');
  registry.body = "{}";

  const { call, url, server } = await registry.startGateway();
  expect((await call("tool_1_1")).status).toBe(503);
  expect((await fetch(new URL("/health", url))).status).toBe(503);
  expect(server.calls).toEqual([]);
});
