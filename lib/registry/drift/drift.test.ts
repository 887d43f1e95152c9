import { createRequire } from "node:module";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { searchAudit } from "../../api/operations/audit.ts";
import { getTool } from "../../api/operations/catalogue.ts";
import { createChange, publishChange } from "../../api/operations/changes.ts";
import {
  adoptDrift,
  checkDrift,
  getDrift,
  listDrift,
  reportDrift,
} from "../../api/operations/drift.ts";
import { promoteRelease } from "../../api/operations/releases.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import { serve } from "../../api/server/serve.ts";
import { setUpAdmin } from "../../api/testing/caller.ts";
import { createTestDatabase, TEST_DATABASE_URL } from "../../api/testing/database.ts";
import { PATIENT } from "../../api/testing/process.ts";
import { TEST_ENV } from "../../api/testing/start.ts";
import { startLiveServer } from "../../live/testing/live-server.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";
import { readConfig } from "../config.ts";
import { contract, edit, ref, sharedTeam, tool, upTo } from "../testing/team.ts";

const list = contract("list_orders");
const cancel = contract("cancel_order");

describe("on demand", () => {
  const team = sharedTeam({ allowedHosts: ["127.0.0.1"] });
  const check = (server) => team.author.call(checkDrift, { server });

  async function publishLive(server, listed, approved = listed, types = []) {
    const live = await startLiveServer(listed);
    const settings = edit("server", server, { urls: { production: live.url } });
    await team.release([...types, settings, ...approved.map((each) => tool(server, each))]);
    return live;
  }

  test("key order, shared types written inline and our own fields are not drift", async () => {
    const designed = contract(
      "list_orders",
      { limit: ref("Limit") },
      { policy: { scopes: ["read"] }, deprecated: {} },
    );
    const reordered = Object.fromEntries(Object.entries(list).reverse());
    const live = await publishLive(
      "quiet",
      [reordered],
      [designed],
      [edit("type", "Limit", upTo(100))],
    );
    expect(await check("quiet")).toMatchObject({ state: "in-sync", tools: [] });

    live.tools = [{ ...reordered, description: "Lists orders." }];
    await check("quiet");
    const { changeRequest } = await team.author.call(adoptDrift, { server: "quiet" });
    await team.approve(changeRequest);
    await team.publish(changeRequest);
    const adopted = await team.author.call(getTool, { server: "quiet", tool: "list_orders" });
    expect(adopted.contract).toEqual({ ...designed, description: "Lists orders." });
  });

  test("a server that changes under it drifts, is told of once, and is adopted in one step", async () => {
    const server = "shop";
    const live = await publishLive(server, [list, cancel]);
    const refund = contract("refund_payment", { reason: { type: "string" } });
    live.tools = [
      { ...contract("list_orders", { limit: upTo(50) }), annotations: { readOnlyHint: true } },
      refund,
    ];

    const report = await check(server);
    expect(report).toMatchObject({
      state: "drifted",
      verdict: "breaking",
      counts: { added: 1, removed: 1, changed: 1 },
    });
    expect(report.tools.find(({ name }) => name === "list_orders").changes).toMatchObject([
      { witness: { limit: 51 } },
      { id: "annotation-changed" },
    ]);
    await check(server);
    const { events } = await team.admin.call(searchAudit, {
      action: "drift.detected",
      subject: "server:shop",
    });
    expect(events).toHaveLength(1);

    const { changeRequest } = await team.author.call(adoptDrift, { server });
    await team.approve(changeRequest);
    await team.publish(changeRequest, "The server has already changed.");
    expect((await team.manifest(server)).tools.map(({ name }) => name)).toEqual([
      "list_orders",
      "refund_payment",
    ]);
    expect((await team.author.call(getDrift, { server })).state).toBe("in-sync");
    expect(live.calls).toBe(0);
  });

  test("unreachable is its own state, never in sync", async () => {
    const live = await publishLive("flaky", [list]);
    expect((await team.author.call(listDrift, { server: "flaky" })).statuses).toMatchObject([
      { state: "unchecked" },
    ]);
    expect((await check("flaky")).state).toBe("in-sync");
    await team.withSettings({ allowedHosts: [] }, { allowedHosts: ["127.0.0.1"] }, async () => {
      expect(await check("flaky")).toMatchObject({
        state: "unreachable",
        error: expect.stringMatching(/allowed hosts/),
      });
    });
    live.stop();
    expect(await check("flaky")).toMatchObject({ state: "unreachable", verdict: null });
    expect((await team.author.refusal(adoptDrift, { server: "flaky" })).status).toBe(409);
  });

  test("what a former URL listed is neither shown nor adopted", async () => {
    const server = "moved";
    const live = await publishLive(server, [cancel], [list]);
    expect((await check(server)).state).toBe("drifted");
    await team.release([edit("server", server, { urls: { production: `${live.url}/v2` } })]);
    expect((await team.author.call(getDrift, { server })).state).toBe("unchecked");
    expect((await team.author.refusal(adoptDrift, { server })).code).toBe("no-drift");
  });

  test("a live tool that cannot be read is drift, and is not adopted as a removal", async () => {
    await team.release([tool("odd", list)]);
    const tools = [{ ...list, inputSchema: { type: "object", required: 7 } }];
    expect(await team.author.call(reportDrift, { server: "odd", tools })).toMatchObject({
      state: "drifted",
      verdict: "unknown",
    });
    expect(await team.author.call(adoptDrift, { server: "odd" })).toEqual({ changeRequest: null });
  });

  test("the command reaches a real stdio server from npm", async () => {
    const manifest = createRequire(import.meta.url).resolve(
      "@modelcontextprotocol/server-memory/package.json",
    );
    const start = [
      "--stdio",
      "--",
      process.execPath,
      path.join(path.dirname(manifest), "dist/index.js"),
    ];
    const env = {
      ...team.author.env,
      MEMORY_FILE_PATH: path.join(temporaryFolder(), "memory.jsonl"),
    };
    const { contracts } = (await runCli(["import", "--json", ...start], { env })).json();
    const [first, ...others] = contracts;
    await team.release(
      [{ ...first, description: "Approved wording." }, ...others].map((each) =>
        tool("memory", each),
      ),
    );

    const drifted = await runCli(["drift", "memory", "--adopt", "--json", ...start], { env });
    const [report] = drifted.json().servers;
    expect([drifted.status, report.tools]).toMatchObject([
      1,
      [{ name: first.name, changes: [{ id: "description-changed" }] }],
    ]);
    await team.approve(report.changeRequest);
    await team.publish(report.changeRequest);
    expect(await runCli(["drift", "memory", ...start], { env })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("in sync"),
    });
    expect(
      (await runCli(["drift", "memory", "--stdio", "--", "no-such-program"], { env })).status,
    ).toBe(2);
  });

  // These come last, since they leave stages behind.
  test("adopting production's drift undoes nothing that waits in staging", async () => {
    const server = "staged";
    await team.release([tool(server, list), tool(server, cancel)]);
    await team.admin.call(updateSettings, { environments: ["staging", "production"] });
    const wider = contract("list_orders", { limit: upTo(500) });
    await team.release([tool(server, wider), tool(server, contract("not_yet_live"))]);

    await team.author.call(reportDrift, { server, tools: [{ ...list, description: "Lists." }] });
    const { changeRequest } = await team.author.call(adoptDrift, { server });
    await team.approve(changeRequest);
    await team.publish(changeRequest, "The server has dropped a tool.");
    expect((await team.manifest(server, { env: "staging" })).tools).toMatchObject([
      { ...wider, description: "Lists." },
      { name: "not_yet_live" },
    ]);
  });

  test("the command reports every server, past one that was never promoted and one that cannot be adopted", async () => {
    await team.admin.call(updateSettings, { environments: ["dev", "qa", "staging", "production"] });
    const live = await startLiveServer([contract("list_orders", { limit: upTo(50) })]);
    const publish = (server) =>
      team.release([edit("server", server, { urls: { qa: live.url } }), tool(server, list)]);
    await publish("unpromoted");
    for (const server of ["conflicted", "adopted"]) {
      await team.reviewer.call(promoteRelease, { number: await publish(server) });
    }
    await team.release([tool("conflicted", contract("list_orders", { limit: upTo(500) }))]);

    const run = await runCli(["drift", "--env", "qa", "--adopt", "--json"], {
      env: team.author.env,
    });
    expect([run.status, run.json().servers]).toMatchObject([
      2,
      [
        { server: "conflicted", state: "drifted", failure: expect.stringContaining("since") },
        { server: "adopted", state: "drifted", changeRequest: expect.any(Number) },
      ],
    ]);
    const place = { server: "unpromoted", environment: "qa" };
    expect((await team.author.refusal(checkDrift, place)).detail).toContain("not been promoted");
  });
});

test("the schedule checks each server once across replicas, with the credentials of its origin", async () => {
  const live = await startLiveServer([cancel]);
  const database = await createTestDatabase();
  const TOOLCHARTER_DRIFT_HEADERS = JSON.stringify({
    [live.url]: { authorization: "Bearer live" },
  });
  const config = readConfig({
    ...TEST_ENV,
    ...database.env,
    TOOLCHARTER_DRIFT_SECONDS: "1",
    TOOLCHARTER_DRIFT_HEADERS,
  });
  const replicas = await Promise.all(
    Array.from({ length: TEST_DATABASE_URL ? 3 : 1 }, () => serve(config)),
  );
  onTestFinished(async () => {
    await Promise.all(replicas.map(({ close }) => close()));
    await database.remove();
  });
  const admin = await setUpAdmin(replicas[0].url);
  await admin.call(updateSettings, { allowedHosts: [live.host] });
  const edits = [edit("server", "shop", { urls: { production: live.url } }), tool("shop", list)];
  const { changeRequest: number } = await admin.call(createChange, { edits });
  const started = Date.now();
  await admin.call(publishChange, { number });

  await vi.waitFor(async () => {
    expect(await admin.call(getDrift, { server: "shop" })).toMatchObject({
      state: "drifted",
      source: "schedule",
    });
    expect(live.listings).toBeGreaterThanOrEqual(3);
  }, PATIENT);
  // One claim a second allows no more than this, however slow the machine is.
  expect(live.listings).toBeLessThanOrEqual(1 + (Date.now() - started) / 1000);
  expect(live.headers[0].authorization).toBe("Bearer live");

  live.tools = [list];
  await expect
    .poll(() => admin.call(getDrift, { server: "shop" }), PATIENT)
    .toMatchObject({ state: "in-sync" });
  expect((await admin.call(searchAudit, { action: "drift.detected" })).events).toHaveLength(1);
});
