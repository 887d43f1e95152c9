import { rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { searchAudit } from "../../api/operations/audit.ts";
import { createChange, publishChange } from "../../api/operations/changes.ts";
import { getManifest } from "../../api/operations/manifests.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import { getSnapshot } from "../../api/operations/workspace.ts";
import { sharedRegistry } from "../../api/testing/registry.ts";
import { PACKAGE_ROOT } from "../../db/package-root.ts";
import { contract, tool, upTo } from "../../registry/testing/team.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";
import { corpusPath, hasCorpus, realServers } from "../../testing/corpus.ts";
import { BASELINE_FILE } from "../files/baseline.ts";
import { editsOfWorkspace } from "../files/edits.ts";
import { writeJson } from "../files/write.ts";

const site = sharedRegistry();
const run = (member, ...words) => runCli(words.map(String), { env: member.env });
const toolsOf = async (name) => (await site.admin.call(getManifest, { name })).tools;
const limited = (name, maximum) => contract(name, { limit: upTo(maximum) });

async function publishAlone(input) {
  const { changeRequest: number } = await site.admin.call(createChange, input);
  if (number !== null) await site.admin.call(publishChange, { number, acceptBreaking: "Agreed." });
  return number;
}

function proposalOf(target, options = {}) {
  const { edits, prune } = editsOfWorkspace(target, options);
  return { edits, prune };
}

// These run in order: the first admin is alone until the last group invites a reviewer.
describe("as the only member", () => {
  test("promise 4: the first admin may publish alone, and the audit log says so", async () => {
    const workspace = path.join(PACKAGE_ROOT, "examples/workspace");
    const pushed = await run(site.admin, "push", workspace, "--json");
    expect([pushed.status, pushed.json()]).toEqual([0, { changeRequest: 1 }]);
    const published = await run(site.admin, "publish", 1, "--json");
    expect(published.json().manifests).toEqual(["bank", "shop", "support-desk"]);
    const { events } = await site.admin.call(searchAudit, { action: "change.published" });
    expect(events[0]).toMatchObject({
      summary: expect.stringContaining("alone"),
      details: { publishedAlone: true },
    });
    expect((await run(site.admin, "push", workspace, "--prune", "--json")).json()).toEqual({
      changeRequest: null,
    });
  });

  test("a refusal names the tools and shows the witnesses", async () => {
    const edits = [
      { kind: "type", name: "Currency", document: { type: "string", enum: ["USD", "EUR"] } },
    ];
    const { changeRequest } = await site.admin.call(createChange, { edits });
    const { status, stderr } = await run(site.admin, "publish", changeRequest);
    expect(status).toBe(1);
    expect(stderr).toMatch(/shop\/create_refund +breaking.*\n(.*\n)*? +call: \{.*"GBP"/);
    expect(stderr).toContain("--accept-breaking");
  });

  test("nothing is deleted without --prune, and then only within what was pushed", async () => {
    const folder = temporaryFolder({ "notes.json": { tools: [limited("keep", 1)] } });
    const file = path.join(folder, "notes.json");
    await publishAlone({
      edits: [tool("notes", limited("keep", 1)), tool("notes", limited("drop", 1))],
    });
    expect(await publishAlone(proposalOf(file))).toBeNull();
    await publishAlone(proposalOf(file, { prune: true }));
    expect((await toolsOf("notes")).map(({ name }) => name)).toEqual(["keep"]);
    expect(await toolsOf("shop")).toHaveLength(2);
  });

  test("a stale folder conflicts, and never reverts or prunes others' work", async () => {
    const names = ["theirs", "ours", "both", "dropped"];
    await publishAlone({ edits: names.map((name) => tool("stale", limited(name, 10))) });
    const { release, documents } = await site.admin.call(getSnapshot, { server: "stale" });
    const own = documents.filter(({ server }) => server === "stale");
    const folder = temporaryFolder({
      "shared.json": { $defs: {} },
      [BASELINE_FILE]: {
        format: 1,
        release,
        baselines: Object.fromEntries(own.map(({ key, baseline }) => [key, baseline])),
      },
      ...Object.fromEntries(own.map(({ name, document }) => [`stale/${name}.json`, document])),
    });
    await publishAlone({
      edits: ["theirs", "both", "newer"].map((name) => tool("stale", limited(name, 20))),
    });

    writeJson(path.join(folder, "stale/ours.json"), limited("ours", 30));
    rmSync(path.join(folder, "stale/dropped.json"));
    await publishAlone(proposalOf(folder, { prune: true }));
    const maximums = (await toolsOf("stale")).map(({ name, inputSchema }) => [
      name,
      inputSchema.properties.limit.maximum,
    ]);
    expect(Object.fromEntries(maximums)).toEqual({ theirs: 20, ours: 30, both: 20, newer: 20 });
    expect(await toolsOf("shop")).toHaveLength(2);

    writeJson(path.join(folder, "stale/both.json"), limited("both", 30));
    const { status, stderr } = await run(site.admin, "push", path.join(folder, "stale"));
    expect([status, stderr]).toEqual([1, expect.stringContaining("stale/both")]);
  });

  test("a list is pushed without its unusable tool, and a folder not at all", async () => {
    const broken = contract("broken", { size: { $ref: "#/$defs/Absent" } });
    const folder = temporaryFolder({ "mixed.json": { tools: [limited("good", 1), broken] } });
    const list = await run(site.admin, "push", path.join(folder, "mixed.json"), "--json");
    expect([list.status, list.json()]).toMatchObject([
      1,
      { changeRequest: expect.any(Number), rejected: [{ tool: "broken" }] },
    ]);
    const whole = await run(site.admin, "push", folder, "--json");
    expect([whole.status, whole.json().changeRequest]).toEqual([1, undefined]);
  });

  test.runIf(hasCorpus)(
    "every real server publishes whole, and pushing it again changes nothing",
    { timeout: 300_000 },
    async () => {
      const folder = corpusPath("real-tools/servers");
      await publishAlone(proposalOf(folder));
      for (const { name, tools } of realServers())
        expect([name, (await toolsOf(name)).length]).toEqual([name, tools.length]);
      expect(await publishAlone(proposalOf(folder))).toBeNull();
    },
  );
});

describe("with a second member", () => {
  test("promise 4: once a reviewer has joined, a push needs their approval; then it is promoted and rolled back", async () => {
    const reviewer = await site.addMember("reviewer");
    await site.admin.call(updateSettings, { environments: ["staging", "production"] });
    const file = path.join(temporaryFolder({ "any.json": limited("keep", 5) }), "any.json");
    const { changeRequest } = (
      await run(site.admin, "push", file, "--server", "notes", "--json")
    ).json();
    expect((await site.admin.refusal(publishChange, { number: changeRequest })).detail).toContain(
      "0 of 1",
    );
    expect((await run(site.admin, "approve", changeRequest)).status).toBe(1);
    await run(
      reviewer,
      "review",
      changeRequest,
      "--request-changes",
      "--comment",
      "Why five?",
      "--item",
      "keep",
      "--pointer",
      "/name",
    );
    const shown = await run(site.admin, "changes", changeRequest);
    expect(shown.stdout).toMatch(
      /changes-requested.*notes\/keep +safe.*Why five\?.*asked for changes/s,
    );
    expect((await run(reviewer, "approve", changeRequest)).stdout).toContain("ready to publish");
    const { release } = await site.admin.call(publishChange, { number: changeRequest });

    expect((await run(reviewer, "promote", release)).stdout).toContain("notes: keep  safe");
    expect((await toolsOf("notes"))[0].inputSchema.properties.limit.maximum).toBe(5);
    expect((await run(reviewer, "rollback", "notes", "--reason", "Too many.")).stdout).toContain(
      "notes: keep  breaking",
    );
    expect((await toolsOf("notes"))[0].inputSchema.properties.limit.maximum).toBe(1);
    const served = await run(reviewer, "releases", "notes", "--at", new Date().toISOString());
    expect(served.stdout).toMatch(/Roll notes back.*notes\/keep 1\.0\.0 .*published alone/s);
  });
});
