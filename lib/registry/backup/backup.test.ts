import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { getMe, getSignInOptions, signIn } from "../../api/operations/access.ts";
import { searchAudit } from "../../api/operations/audit.ts";
import { setUpFromBackup } from "../../api/operations/backup.ts";
import { getChange } from "../../api/operations/changes.ts";
import { getManifest } from "../../api/operations/manifests.ts";
import { listTeams, saveTeam } from "../../api/operations/teams.ts";
import { createToken } from "../../api/operations/tokens.ts";
import { cookieOf } from "../../api/testing/browser.ts";
import { PASSWORD, SETUP_CODE } from "../../api/testing/caller.ts";
import { databaseForTest } from "../../api/testing/process.ts";
import { sharedRegistry, testRegistry } from "../../api/testing/registry.ts";
import { proposeRevision, publishRevision, servedRevision } from "../../api/testing/revisions.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const eventsOf = async (caller) => (await caller.call(searchAudit, { limit: 1000 })).events;

test("a round trip from the embedded database leaves every manifest and audit event the same", async () => {
  const source = await testRegistry({ env: await databaseForTest(null) });
  await publishRevision(source.admin, 1);
  await publishRevision(source.admin, 2);
  const pending = await proposeRevision(source.admin, 3);
  const team = await source.admin.call(saveTeam, {
    name: "odd",
    description: 'a\u2028b\n"\\ 😀',
    members: [source.admin.email],
  });
  const file = path.join(temporaryFolder(), "backup.gz");
  expect((await runCli(["backup", file], source.admin)).status).toBe(0);
  expect(statSync(file).mode & 0o077).toBe(0);

  const target = await testRegistry();
  expect((await runCli(["restore", file, "--json"], target.admin)).json()).toMatchObject({
    members: 1,
    releases: 2,
  });
  expect((await target.admin.refusal(getMe, {})).status).toBe(401);

  const admin = target.withToken(source.admin.token);
  for (const release of [1, undefined]) {
    const { epoch, ...manifest } = await source.admin.call(getManifest, { name: "shop", release });
    const restored = await admin.call(getManifest, { name: "shop", release });
    expect(restored).toMatchObject(manifest);
    expect(restored.epoch).toBeGreaterThan(epoch);
  }
  const events = await eventsOf(source.admin);
  const restoredEvents = await eventsOf(admin);
  expect(restoredEvents.slice(-events.length)).toEqual(events);
  expect(restoredEvents[0].action).toBe("backup.restored");
  expect(await admin.call(listTeams, {})).toEqual({ teams: [team] });
  expect(await admin.call(getChange, { number: pending })).toEqual(
    await source.admin.call(getChange, { number: pending }),
  );

  expect((await publishRevision(admin, 4)).release).toBe(3);
  expect(await runCli(["restore", file], admin)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already has data"),
  });
  expect(await servedRevision(admin)).toBe(4);
});

describe("the backup made by release 0.1.0", () => {
  const site = sharedRegistry({ setUp: false });
  const bytes = readFileSync(path.join(import.meta.dirname, "testing/release-0.1.0.jsonl.gz"));
  const edited = (from, to) => gzipSync(gunzipSync(bytes).toString().replace(from, to));
  const restore = (body, code = SETUP_CODE) =>
    site.anonymous.call(setUpFromBackup, { code }, { body: new Blob([body]) });

  test.each([
    ["cut short", bytes.subarray(0, -20), "damaged or cut short"],
    ["without its end", edited('{"end":true}\n', ""), "damaged or cut short"],
    ["with a broken row", edited('"epoch":', '"epoch":x'), "damaged or cut short"],
    ["replaced by another file", "{}", "not a Toolcharter backup"],
    ["marked as a later format", edited('"version":1', '"version":2'), "newer release"],
    [
      "with a later release's table",
      edited('"table":"Version"', '"table":"Later"'),
      "newer release",
    ],
  ])("is refused when %s, and leaves nothing", async (_case, body, reason) => {
    await expect(restore(body)).rejects.toMatchObject({
      status: 422,
      message: expect.stringContaining(reason),
    });
    expect((await site.anonymous.call(getSignInOptions, {})).setupNeeded).toBe(true);
    expect(await site.registry.db.client.auditEvent.count()).toBe(0);
  });

  test("opens, with the setup code only", async () => {
    await expect(restore(bytes, "guess")).rejects.toMatchObject({ status: 403 });
    expect(await restore(bytes)).toMatchObject({ members: 2, releases: 2 });
    await expect(restore(bytes)).rejects.toMatchObject({ status: 409 });

    const cookie = cookieOf(
      await site.anonymous.send(signIn, { email: "admin@example.com", password: PASSWORD }),
    );
    const { token } = await site.anonymous.call(
      createToken,
      { name: "Reader" },
      { headers: { cookie } },
    );
    expect(await servedRevision(site.withToken(token))).toBe(2);
    expect((await site.withToken(token).call(getManifest, { name: "shop" })).digest).toBe(
      "sha256:5116fbe39c63c1e9239c16c95a139f816156f5df0c70e815cb2500c4d9767668",
    );
  });
});
