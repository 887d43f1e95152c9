import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { searchAudit } from "../../api/operations/audit.ts";
import { getServer, getTool } from "../../api/operations/catalogue.ts";
import { getManifest } from "../../api/operations/manifests.ts";
import * as releases from "../../api/operations/releases.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import { getType } from "../../api/operations/shared-types.ts";
import { createWebhook, deleteWebhook } from "../../api/operations/webhooks.ts";
import { contract, edit, metaOf, ref, sharedTeam, tool, upTo } from "../testing/team.ts";

const team = sharedTeam({ environments: ["staging", "production"] });
const limited = (server, maximum) => tool(server, contract("list", { limit: upTo(maximum) }));
const staged = (name) => team.manifest(name, { env: "staging" });
const promote = async (number) =>
  (await team.reviewer.call(releases.promoteRelease, { number })).release;
const rollBack = (target) =>
  team.reviewer.call(releases.rollBack, { reason: "It broke callers.", ...target });
const maximumOf = ({ tools }) => tools[0].inputSchema.properties.limit.maximum;

describe("promotion", () => {
  test("a release reaches production only when promoted, with its digest unchanged", async () => {
    const number = await team.release([limited("promoted", 10)]);
    expect((await team.admin.refusal(getManifest, { name: "promoted" })).status).toBe(404);
    const { stamp, manifests } = await team.reviewer.call(releases.previewPromotion, { number });
    expect(manifests[0].tools).toContainEqual(
      expect.objectContaining({ name: "list", status: "added" }),
    );

    const { release } = await team.reviewer.call(releases.promoteRelease, { number, stamp });
    expect(await team.manifest("promoted")).toEqual({
      ...(await staged("promoted")),
      environment: "production",
      release,
    });
    expect(release).toBeGreaterThan(number);
    expect(await promote(number)).toBeNull();
    expect(await team.admin.call(releases.getRelease, { number })).toMatchObject({
      promotedAs: release,
      nextEnvironment: "production",
    });
    expect((await team.reviewer.refusal(releases.promoteRelease, { number: release })).code).toBe(
      "last-environment",
    );
  });

  test("it serves that release and not a later one, and never goes backwards", async () => {
    const numbers = [];
    for (const maximum of [10, 20, 30])
      numbers.push(await team.release([limited("ordered", maximum)]));
    await promote(numbers[1]);
    expect(maximumOf(await team.manifest("ordered"))).toBe(20);
    expect(
      (await team.reviewer.refusal(releases.promoteRelease, { number: numbers[0] })).code,
    ).toBe("outdated");
  });

  test("what was published together is promoted together", async () => {
    const both = await team.release([limited("left", 10), limited("right", 10)]);
    await team.release([limited("apart", 10)]);
    const number = await team.release([limited("left", 20)]);
    expect((await team.reviewer.call(releases.previewPromotion, { number })).warnings[0]).toContain(
      `release ${both}`,
    );
    expect((await team.reviewer.call(releases.promoteRelease, { number })).manifests).toEqual([
      "left",
      "right",
    ]);
  });

  test("what production rolled back returns whole with a later release, and the preview says so", async () => {
    const both = await team.release([limited("front", 10), limited("back", 10)]);
    await rollBack({ undo: await promote(both) });
    expect((await team.manifest("back")).tools).toEqual([]);
    const number = await team.release([limited("front", 20)]);
    const { warnings, manifests } = await team.reviewer.call(releases.previewPromotion, { number });
    expect(warnings[0]).toContain(`release ${both}`);
    expect(manifests.map(({ name }) => name).sort()).toEqual(["back", "front"]);
  });

  test("a release that was rolled back is not promoted", async () => {
    await team.release([limited("withdrawn", 10)]);
    const number = await team.release([limited("withdrawn", 20)]);
    await rollBack({ undo: number });
    expect((await team.reviewer.refusal(releases.promoteRelease, { number })).code).toBe(
      "rolled-back",
    );
  });

  test("a toolset waits for its members", async () => {
    const member = await team.release([limited("members", 10)]);
    const number = await team.release([
      edit("toolset", "kit", { tools: [{ server: "members", tool: "list" }] }),
    ]);
    expect((await team.reviewer.refusal(releases.promoteRelease, { number })).code).toBe(
      "toolset-incomplete",
    );
    await promote(member);
    await promote(number);
    expect((await team.manifest("kit")).digest).toBe((await staged("kit")).digest);
  });
});

describe("rolling back", () => {
  const narrowed = async (type, servers) => {
    const users = servers.map((server) => tool(server, contract("pay", { amount: ref(type) })));
    await promote(await team.release([edit("type", type, upTo(1000)), ...users]));
    const before = await team.manifest(servers[0]);
    const number = await team.release([edit("type", type, upTo(100))]);
    return { before, number, promoted: await promote(number) };
  };

  test("it is a new, higher release with the original type pins, and names the owners", async () => {
    await team.release([edit("server", "pinned", { owners: [team.reviewer.email] })]);
    const { before, promoted } = await narrowed("Pinned", ["pinned"]);
    const preview = await team.reviewer.call(releases.previewRollback, { name: "pinned" });
    expect(preview.manifests).toMatchObject([
      { name: "pinned", tools: [{ name: "pay", verdict: "safe" }] },
    ]);

    const { release } = await rollBack({ name: "pinned", stamp: preview.stamp });
    expect(release).toBeGreaterThan(promoted);
    expect(await team.manifest("pinned")).toEqual({ ...before, release });
    expect((await staged("pinned")).tools[0].inputSchema.$defs.Pinned).toEqual(upTo(100));
    const { events } = await team.admin.call(searchAudit, { subject: `release:${release}` });
    expect(events[0].details).toMatchObject({
      reason: "It broke callers.",
      owners: [team.reviewer.email],
    });
  });

  test("undoing a type's release takes back every server, and the type itself", async () => {
    const { before, number } = await narrowed("Undone", ["undone-a", "undone-b"]);
    expect((await rollBack({ undo: number })).manifests).toEqual(["undone-a", "undone-b"]);
    expect((await staged("undone-a")).digest).toBe(before.digest);
    expect((await team.admin.call(getType, { name: "Undone" })).schema).toEqual(upTo(1000));

    await team.release([edit("type", "Undone", upTo(2000))]);
    expect(metaOf((await staged("undone-a")).tools[0]).version).toBe("3.0.0");
  });

  test("a type that has found a new user stays, and restored tools keep their pins", async () => {
    const { before, number } = await narrowed("Kept", ["kept"]);
    await team.release([tool("newcomer", contract("pay", { amount: ref("Kept") }))]);
    expect(
      (await team.reviewer.call(releases.previewRollback, { undo: number })).warnings[0],
    ).toContain("Kept stays");
    await rollBack({ undo: number });
    expect((await staged("kept")).digest).toBe(before.digest);
    const { dependents } = await team.admin.call(getType, { name: "Kept" });
    expect(dependents.map(({ pinnedVersion }) => pinnedVersion)).toEqual(["1.0.0", "2.0.0"]);
  });

  test("a deleted type comes back with its users and its owners", async () => {
    const owners = [team.reviewer.email];
    await team.release([
      edit("type", "Revived", upTo(5)),
      edit("type-owners", "Revived", { owners }),
      tool("revived", contract("list", { limit: ref("Revived") })),
    ]);
    await team.release([edit("type", "Revived", null), limited("revived", 5)]);
    await rollBack({ name: "revived", environment: "staging" });
    expect(await team.admin.call(getType, { name: "Revived" })).toMatchObject({
      currentVersion: "1.0.0",
      owners,
    });
  });

  test("a type's owners return when its deletion is undone, and go when its addition is", async () => {
    const owners = [team.reviewer.email];
    const ownersNow = async () => (await team.admin.call(getType, { name: "Guarded" })).owners;
    const added = await team.release([
      edit("type", "Guarded", upTo(5)),
      edit("type-owners", "Guarded", { owners }),
    ]);
    await rollBack({ undo: await team.release([edit("type", "Guarded", null)]) });
    expect(await ownersNow()).toEqual(owners);
    await rollBack({ undo: added });
    expect(await ownersNow()).toEqual([]);

    await team.release([edit("type", "Guarded", upTo(6))]);
    await rollBack({ undo: await team.release([edit("type", "Guarded", null)]) });
    expect(await ownersNow()).toEqual([]);
  });

  test("it restores only what this environment has served", async () => {
    const skipped = await team.release([limited("unserved", 10)]);
    await promote(await team.release([limited("unserved", 20)]));
    for (const to of [skipped, undefined]) {
      const problem = await team.reviewer.refusal(releases.rollBack, {
        name: "unserved",
        to,
        reason: "Try.",
      });
      expect(problem.code).toBe("never-served");
    }
  });

  test("a second rollback goes further back, and a stale preview is refused", async () => {
    for (const maximum of [10, 20, 30]) await team.release([limited("steps", maximum)]);
    const target = { name: "steps", environment: "staging" };
    const { stamp } = await team.reviewer.call(releases.previewRollback, target);
    await rollBack({ ...target, stamp });
    expect(
      (await team.reviewer.refusal(releases.rollBack, { ...target, stamp, reason: "Again." })).code,
    ).toBe("stale-stamp");
    await rollBack(target);
    expect(maximumOf(await staged("steps"))).toBe(10);
    expect((await team.admin.call(getTool, { server: "steps", tool: "list" })).currentVersion).toBe(
      "1.0.0",
    );
  });

  test("it never brings back former owners, even by way of taking the server out of service", async () => {
    const to = await team.release([limited("governed", 10)]);
    const owners = [team.second.email];
    await team.release([edit("server", "governed", { owners }), limited("governed", 20)]);
    await rollBack({ name: "governed", environment: "staging", to });
    expect(maximumOf(await staged("governed"))).toBe(10);
    const ownersNow = async () =>
      (await team.admin.call(getServer, { server: "governed" })).settings.owners;
    expect(await ownersNow()).toEqual(owners);

    await rollBack({ undo: to });
    expect((await staged("governed")).tools).toEqual([]);
    await rollBack({ name: "governed", environment: "staging", to });
    expect([maximumOf(await staged("governed")), await ownersNow()]).toEqual([10, owners]);
  });
});

test("the registry answers what agents saw at a time, and who approved it", async () => {
  const first = await promote(await team.release([limited("audited", 10)]));
  const { createdAt: at } = await team.admin.call(releases.getRelease, { number: first });
  const number = await team.propose([limited("audited", 20)]);
  await team.approve(number, team.second);
  await promote((await team.publish(number)).release);

  const then = await team.admin.call(releases.getServedAt, { name: "audited", at });
  expect(then).toMatchObject({
    release: { number: first },
    until: expect.any(String),
    tools: [{ version: "1.0.0", approvers: [{ id: team.reviewer.id }] }],
  });
  expect(maximumOf(await team.manifest("audited", { release: first }))).toBe(10);
  const now = await team.admin.call(releases.getServedAt, { name: "audited" });
  expect(now).toMatchObject({
    until: null,
    tools: [{ changeRequest: number, approvers: [{ id: team.second.id }] }],
  });
  expect(
    (
      await team.admin.refusal(releases.getServedAt, {
        name: "audited",
        at: "2020-01-01T00:00:00Z",
      })
    ).status,
  ).toBe(404);
});

test("webhooks hear of the request for review and of each release, with the owners", async () => {
  const owners = [team.reviewer.email];
  await team.release([edit("server", "heard", { owners }), limited("heard", 10)]);
  const heard = {};
  const receiver = createServer(async (request, response) => {
    const { type, data } = await json(request);
    heard[type] = data;
    response.end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => receiver.close());
  const host = `127.0.0.1:${receiver.address().port}`;
  await team.admin.call(updateSettings, { allowedHosts: [host] });
  const { id } = await team.admin.call(createWebhook, { url: `http://${host}/` });

  const release = await team.release([limited("heard", 20)]);
  await promote(release);
  await rollBack({ undo: release });
  await expect
    .poll(() => heard, { timeout: 30_000 })
    .toMatchObject({
      "review.requested": { verdict: "safe", servers: ["heard"], owners, reviewers: owners },
      "release.published": { release, environment: "staging", approvers: owners },
      "release.promoted": { source: release, environment: "production", owners },
      "release.rolled-back": { manifests: ["heard"], reason: "It broke callers.", owners },
    });
  await team.admin.call(deleteWebhook, { id });
});

test("a new stage starts with what its neighbour serves, and one that is behind cannot come first", async () => {
  await promote(await team.release([limited("stages", 10)]));
  const waiting = await team.release([limited("stages", 20)]);
  expect((await team.admin.refusal(updateSettings, { environments: ["production"] })).code).toBe(
    "environments-differ",
  );

  const environments = ["dev", "staging", "canary", "production"];
  await team.withSettings(
    { environments },
    { environments: ["staging", "production"] },
    async () => {
      const served = await Promise.all(environments.map((env) => team.manifest("stages", { env })));
      expect(served.map(maximumOf)).toEqual([20, 20, 10, 10]);
      await promote(await promote(waiting));
      expect(maximumOf(await team.manifest("stages"))).toBe(20);
    },
  );
  expect((await team.admin.refusal(getManifest, { name: "stages", env: "dev" })).status).toBe(404);
});
