import { describe, expect, test, vi } from "vitest";
import {
  getOverview,
  getServer,
  getTool,
  listServers,
  searchTools,
} from "../../api/operations/catalogue.ts";
import { createChange } from "../../api/operations/changes.ts";
import { importTools, previewImport } from "../../api/operations/imports.ts";
import { validatePayload } from "../../api/operations/manifests.ts";
import { createToken, revokeToken } from "../../api/operations/tokens.ts";
import { getToolset } from "../../api/operations/toolsets.ts";
import { RESYNC } from "../../db/events.ts";
import { EXPORT_TARGETS } from "../../engine/export/types.ts";
import { digestOf } from "../../engine/json/digest.ts";
import { lintContracts } from "../../engine/lint/lint.ts";
import { compileContract } from "../../engine/validate/contract.ts";
import { startLiveServer } from "../../live/testing/live-server.ts";
import { contract, edit, metaOf, ref, removal, sharedTeam, tool, upTo } from "../testing/team.ts";

const team = sharedTeam();
const limited = (server, maximum, rest) =>
  tool(server, contract("list", { limit: upTo(maximum) }, rest));
const read = (path, etag, caller = team.admin) =>
  caller.fetch(`/api/v1/manifests/${path}`, { headers: etag ? { "if-none-match": etag } : {} });
const etagOf = async (path) => (await read(path)).headers.get("etag");

describe("manifests", () => {
  test("promise 2: drafts never appear on a route that gateways read", async () => {
    const release = await team.release([limited("secrets", 10)]);
    const unpublished = (name) => [
      limited("secrets", 99, { title: "UNPUBLISHED" }),
      tool("secrets", contract("hidden")),
      tool(name, contract("hidden")),
      edit("toolset", `${name}-set`, { tools: [{ server: "secrets", tool: "list" }] }),
    ];
    await team.checked(await team.propose(unpublished("drafted"), { draft: true }));
    await team.approve(await team.propose(unpublished("approved")));

    for (const query of [
      "",
      `release=${release}`,
      `release=${release + 1}`,
      "target=anthropic",
      "env=draft",
    ]) {
      expect(await (await read(`secrets?${query}`)).text()).not.toMatch(/UNPUBLISHED|hidden/);
    }
    for (const name of ["drafted", "drafted-set", "approved", "approved-set"]) {
      expect((await read(name)).status).toBe(404);
    }
    const call = { name: "secrets", tool: "list", arguments: { limit: 99 } };
    expect((await team.admin.call(validatePayload, call)).valid).toBe(false);
    expect((await team.admin.refusal(validatePayload, { ...call, tool: "hidden" })).status).toBe(
      404,
    );
  });

  test("unknown fields, key order and odd text survive, and tests stay behind", async () => {
    const text =
      '{"x-vendor":{"__proto__":1,"b":"\\u0000😀\\ud83d"},"inputSchema":{"properties":{"z":{},"a":{}},"type":"object"},"name":"odd"}';
    const document = { ...JSON.parse(text), examples: [{ name: "Empty", arguments: {} }] };
    await team.release([tool("verbatim", document), limited("verbatim", 10)]);
    const [{ _meta, ...served }] = (await team.manifest("verbatim")).tools;
    expect(JSON.stringify(served)).toBe(text);
    expect(metaOf({ _meta })).toMatchObject({ version: "1.0.0", digest: digestOf(document) });
    expect(
      (await team.admin.call(validatePayload, { name: "verbatim", tool: "list", arguments: {} }))
        .valid,
    ).toBe(true);
  });

  test("the ETag follows the bytes, and the digest the content", async () => {
    await team.release([limited("tagged", 10)]);
    const [etag, before] = [await etagOf("tagged"), await team.manifest("tagged")];
    await team.release([limited("unrelated", 10)]);
    for (const known of [etag, `"other", W/${etag}`])
      expect((await read("tagged", known)).status).toBe(304);

    const { name, ...rest } = limited("tagged", 10).document;
    const release = await team.release([tool("tagged", { ...rest, name })]);
    const response = await read("tagged", etag);
    const after = await response.json();
    expect(response.headers.get("etag")).not.toBe(etag);
    expect(after).toMatchObject({ release, digest: before.digest });
    expect(metaOf(after.tools[0])).toMatchObject({
      version: "1.0.1",
      digest: metaOf(before.tools[0]).digest,
    });

    await team.release([limited("tagged", 20)]);
    expect((await team.manifest("tagged")).digest).not.toBe(before.digest);
    expect(await team.manifest("tagged", { release: before.release })).toEqual(before);
  });

  test("every target is served, with the cost of each tool", async () => {
    await team.release([limited("targets", 10)]);
    for (const target of EXPORT_TARGETS.filter((name) => name !== "mcp")) {
      const { tools, exports } = await team.manifest("targets", { target });
      expect(JSON.stringify(tools)).toContain('"list"');
      expect(exports).toMatchObject([{ tool: "list", tokens: expect.any(Number) }]);
    }
    expect((await read("targets?target=other")).status).toBe(422);
  });

  test("a long poll is answered by the next release, or with 304 when its time is up", async () => {
    await team.release([limited("polled", 10)]);
    const etag = await etagOf("polled");
    const waiting = read("polled?wait=50", etag);
    expect((await read("polled?wait=1", etag)).status).toBe(304);
    await team.registry.events.deliver({ name: RESYNC.name, payload: null });
    const release = await team.release([limited("polled", 20)]);
    expect((await (await waiting).json()).release).toBe(release);
  });

  test("a manifest that may be outdated is still served while the database is away", async () => {
    await team.release([limited("outage", 10)]);
    const before = await team.manifest("outage");
    await team.registry.events.deliver({ name: RESYNC.name, payload: null });
    const lost = Object.assign(new Error("The connection was lost."), { code: "08006" });
    const query = vi.spyOn(team.registry.db.client, "$queryRaw").mockRejectedValue(lost);
    const during = await team.manifest("outage").finally(() => {
      expect(query).toHaveBeenCalled();
      query.mockRestore();
    });
    expect(during).toEqual(before);
  });

  test("a token that is revoked during a long poll does not get the release", async () => {
    await team.release([limited("revoked", 10)]);
    const { id, token } = await team.admin.call(createToken, { name: "gateway" });
    const etag = await etagOf("revoked");
    const waiting = read("revoked?wait=50", etag, team.withToken(token));
    await read("revoked?wait=1", etag);
    await team.admin.call(revokeToken, { id });
    await team.release([limited("revoked", 20)]);
    expect((await waiting).status).toBe(401);
  });

  test("a limited token reads only its manifests and environments, and cannot tell what else exists", async () => {
    await team.release([limited("allowed", 10), limited("denied", 10)]);
    const limits = { name: "gateway", manifests: ["allowed"], environments: ["production"] };
    const gateway = team.withToken((await team.admin.call(createToken, limits)).token);
    await team.manifest("denied");
    const statuses = ["allowed", "denied", "absent", "allowed?env=staging"].map(
      async (path) => (await read(path, "", gateway)).status,
    );
    expect(await Promise.all(statuses)).toEqual([200, 403, 403, 403]);
    expect(
      (await gateway.refusal(validatePayload, { name: "denied", tool: "list", arguments: {} }))
        .status,
    ).toBe(403);
  });

  test("a deprecation opens the description, and its sunset is on the overview", async () => {
    const deprecated = { successor: "search", sunset: "2099-01-31" };
    await team.release([limited("sunset", 10, { deprecated }), tool("sunset", contract("search"))]);
    const { tools } = await team.manifest("sunset");
    expect(tools[0].description).toMatch(/^This tool is deprecated.*2099-01-31.*search/);
    expect((await team.admin.call(getOverview, {})).sunsets).toEqual([
      { server: "sunset", tool: "list", sunset: "2099-01-31" },
    ]);
  });

  test("a deleted server has an empty manifest, so that gateways drop its tools, and its past stays readable", async () => {
    const release = await team.release([limited("deleted", 10)]);
    await team.manifest("deleted");
    const deletion = await team.release([edit("server", "deleted", null)]);
    expect(await team.manifest("deleted")).toMatchObject({ release: deletion, tools: [] });
    expect((await team.admin.call(searchTools, { server: "deleted" })).total).toBe(0);
    expect((await team.manifest("deleted", { release })).tools).toHaveLength(1);
  });
});

test("the validate route gives the library's own violations, for calls and for results", async () => {
  const { document } = limited("validated", 10, {
    outputSchema: { type: "object", required: ["items"] },
  });
  await team.release([tool("validated", document)]);
  const { checkArguments, checkResult } = compileContract(document);
  const address = { name: "validated", tool: "list" };
  for (const value of [{ limit: 11 }, { limt: 1 }, { items: [] }, {}, null]) {
    expect(await team.admin.call(validatePayload, { ...address, arguments: value })).toEqual(
      checkArguments(value),
    );
    expect(await team.admin.call(validatePayload, { ...address, result: value })).toEqual(
      checkResult(value),
    );
  }
  expect((await team.admin.refusal(validatePayload, address)).status).toBe(422);
  const body = '{"arguments": {"limit": 500, "limit": 5}}';
  const repeated = await team.admin.fetch("/api/v1/manifests/validated/tools/list/validate", {
    method: "POST",
    body,
  });
  expect((await repeated.json()).valid).toBe(false);
});

test("a repeated request is answered as the first was, and is refused on the same grounds", async () => {
  const release = await team.release([limited("repeated", 10)]);
  const address = "/api/v1/manifests/repeated";
  const post = (body) => [`${address}/tools/list/validate`, { method: "POST", body }];
  const requests = [
    [address, {}],
    post('{"arguments": {"limit": 11}}'),
    post(`{"arguments": {"limit": 11}, "release": ${release}}`),
    post(JSON.stringify({ arguments: { limit: 1, padding: "x".repeat(300_000) } })),
    post('{"arguments": '),
    post(""),
  ];
  const outcomesFor = async (caller) => {
    const outcomes = [];
    for (const [path, init] of requests) {
      const response = await caller.fetch(path, init);
      outcomes.push([response.status, response.headers.get("content-type"), await response.text()]);
    }
    return outcomes;
  };
  const first = await outcomesFor(team.admin);
  expect(first.map(([status]) => status)).toEqual([200, 200, 200, 200, 400, 422]);
  expect(await outcomesFor(team.admin)).toEqual(first);

  await team.release([limited("repeated", 20)]);
  await outcomesFor(team.admin);
  const [, current, pinned] = await outcomesFor(team.admin);
  expect([JSON.parse(current[2]).valid, pinned]).toEqual([true, first[2]]);

  const statusesFor = async (caller) =>
    (await outcomesFor(caller)).slice(0, 2).map(([status]) => status);
  for (const limits of [{ manifests: ["other"] }, { scopes: ["registry:read"] }]) {
    const { token } = await team.admin.call(createToken, { name: "narrow", ...limits });
    for (const _attempt of [1, 2])
      expect(await statusesFor(team.withToken(token))).toEqual([403, 403]);
  }
  const { id, token } = await team.admin.call(createToken, { name: "short-lived" });
  await statusesFor(team.withToken(token));
  await team.admin.call(revokeToken, { id });
  for (const caller of [team.withToken(token), team.anonymous])
    expect(await statusesFor(caller)).toEqual([401, 401]);
});

test("a toolset resolves clashes when defined, follows its members, and keeps them from deletion", async () => {
  await team.release([
    limited("north", 10),
    limited("south", 10),
    tool("south", contract("other")),
  ]);
  const members = [
    { server: "north", tool: "list" },
    { server: "south", tool: "list" },
  ];
  const refusal = (edits) => team.author.refusal(createChange, { edits });
  expect((await refusal([edit("toolset", "compass", { tools: members })])).detail).toContain(
    "would both be named list",
  );
  expect((await refusal([edit("toolset", "north", { tools: [] })])).detail).toContain(
    "one namespace",
  );

  members[1].as = "list_south";
  const defined = await team.release([edit("toolset", "compass", { tools: members })]);
  await team.release([tool("south", contract("other", {}, { title: "Other" }))]);
  expect((await team.manifest("compass")).release).toBe(defined);

  const release = await team.release([limited("south", 20)]);
  const manifest = await team.manifest("compass");
  expect(manifest).toMatchObject({ release, tools: [{ name: "list" }, { name: "list_south" }] });
  expect(metaOf(manifest.tools[1])).toMatchObject({
    server: "south",
    tool: "list",
    version: "1.1.0",
  });
  expect((await team.admin.call(getToolset, { name: "compass" })).members[1]).toMatchObject({
    as: "list_south",
    version: "1.1.0",
  });
  expect((await refusal([removal("north", "list")])).detail).toContain("used by toolset compass");
  expect((await refusal([edit("server", "north", null)])).detail).toContain(
    "used by toolset compass",
  );
});

test("the catalogue finds tools by the beginnings of their words, names first, and follows releases", async () => {
  const described = (name, description, properties) =>
    tool("library", { ...contract(name, properties), description });
  await team.release([
    described("count_pages", "Counts a volume's pages.", { perShelf: upTo(5) }),
    described("find_volume", "Looks up the café's menu."),
  ]);
  const found = async (q) =>
    (await team.admin.call(searchTools, { q })).tools.map(({ name }) => name);
  expect(await found("volum")).toEqual(["find_volume", "count_pages"]);
  expect([
    await found("shelf pag"),
    await found("CAFE"),
    await found("olume"),
    await found("%"),
  ]).toEqual([["count_pages"], ["find_volume"], [], []]);

  const pending = await team.propose([removal("library", "find_volume")]);
  await team.checked(pending);
  await team.release([described("count_pages", "Counts a book's pages.")]);
  expect(await found("volum")).toEqual(["find_volume"]);
  const server = await team.admin.call(getServer, { server: "library" });
  expect(server).toMatchObject({ toolCount: 2, pendingChanges: [{ number: pending }] });
  expect(server).toMatchObject(
    (await team.admin.call(listServers, {})).servers.find(({ name }) => name === "library"),
  );
});

test("each tool shows the findings that its editor would, and its server counts its own once", async () => {
  const server = "linted";
  const [first, second, later] = ["get_a", "get_b", "get_c"].map((name) => contract(name));
  await team.release([tool(server, first), tool(server, second)]);
  await team.release([tool(server, later)]);
  const shown = async ({ name }) =>
    (await team.admin.call(getTool, { server, tool: name })).findings;
  const tools = [first, second, later];
  const aboutServer = async (each) => (await shown(each)).filter((found) => found.aboutServer);

  let ownCount = 0;
  for (const each of tools) {
    const inEditor = lintContracts([each], { server: { name: server }, siblings: tools });
    expect(await shown(each)).toHaveLength(inEditor.length);
    expect(await shown(each)).toEqual(expect.arrayContaining(inEditor));
    expect(await aboutServer(each)).toHaveLength(1);
    ownCount += inEditor.length - 1;
  }
  const { lint } = await team.admin.call(getServer, { server });
  expect(lint.error + lint.warning + lint.info).toBe(ownCount + 1);
  const { lintDebt } = await team.admin.call(getOverview, {});
  expect(lintDebt.servers).toContainEqual({ server, ...lint });

  await team.release([edit("server", server, { trustBoundary: "stdio-local" })]);
  expect(await aboutServer(first)).toEqual([]);
});

describe("importing", () => {
  test("a live server is listed only at an allowed host, and no tool is called", async () => {
    const live = await startLiveServer(["a", "b", "c"].map((name) => contract(name)));
    const source = { server: "live", url: live.url };
    expect((await team.author.refusal(importTools, source)).status).toBe(403);
    expect(live.headers).toEqual([]);
    await team.withSettings({ allowedHosts: [live.host] }, { allowedHosts: [] }, async () => {
      expect(await team.author.call(importTools, { ...source, tools: ["a", "c"] })).toMatchObject({
        toolCount: 2,
      });
      live.stop();
      expect((await team.author.refusal(previewImport, source)).code).toBe("unreachable");
    });
    expect(live.calls).toBe(0);
  });

  test("importing again keeps policy and shared types, and prunes nothing that it could not read", async () => {
    const designed = contract("list", { limit: ref("Limit") }, { policy: { scopes: ["read"] } });
    await team.release([
      edit("type", "Limit", upTo(5)),
      ...[designed, contract("gone"), contract("broken")].map((each) => tool("again", each)),
    ]);
    const { _meta, ...listed } = (await team.manifest("again")).tools[0];
    const broken = contract("broken", { size: { $ref: "#/$defs/Absent" } });
    const source = {
      server: "again",
      text: JSON.stringify({ tools: [{ ...listed, title: "List" }, broken] }),
    };
    expect(await team.author.call(previewImport, source)).toMatchObject({
      isNewServer: false,
      tools: [{ name: "list", status: "changed" }],
      missing: ["gone"],
      rejected: [{ tool: "broken" }],
    });

    const { changeRequest } = await team.author.call(importTools, { ...source, prune: true });
    await team.approve(changeRequest);
    await team.publish(changeRequest, "It is gone.");
    expect((await team.admin.call(getTool, { server: "again", tool: "list" })).contract).toEqual({
      ...designed,
      title: "List",
    });
    expect((await team.manifest("again")).tools.map(({ name }) => name)).toEqual([
      "list",
      "broken",
    ]);
    expect((await team.author.call(importTools, source)).changeRequest).toBeNull();
  });

  test("malformed text gets its line and column", async () => {
    const problem = await team.author.refusal(importTools, {
      server: "typo",
      text: '{"tools": [\n  {"name" "a"}]}',
    });
    expect(problem).toMatchObject({ status: 422, line: 2, column: 11 });
  });
});
