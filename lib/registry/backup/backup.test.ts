import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { getMe, getSignInOptions, signIn } from "../../api/operations/access.ts";
import { searchAudit } from "../../api/operations/audit.ts";
import { BACKUP_MEDIA_TYPE, createBackup, setUpFromBackup } from "../../api/operations/backup.ts";
import { createChange, getChange, publishChange } from "../../api/operations/changes.ts";
import { getManifest } from "../../api/operations/manifests.ts";
import { listTeams, saveTeam } from "../../api/operations/teams.ts";
import { createToken } from "../../api/operations/tokens.ts";
import { cookieOf } from "../../api/testing/browser.ts";
import { PASSWORD, SETUP_CODE, setUpAdmin } from "../../api/testing/caller.ts";
import { databaseForTest, startProcess } from "../../api/testing/process.ts";
import { sharedRegistry, testRegistry } from "../../api/testing/registry.ts";
import { proposeRevision, publishRevision, servedRevision } from "../../api/testing/revisions.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";
import { describeLimit, itAtLength } from "../../testing/limits.ts";
import { listen } from "../../testing/listen.ts";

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
  const download = await source.admin.send(createBackup, {});
  expect(download.headers.get("content-length")).toBe(String((await download.blob()).size));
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

test("a download that breaks off does not replace an earlier backup", async () => {
  const { origin } = await listen((_request, response) => {
    response.writeHead(200, { "content-type": BACKUP_MEDIA_TYPE, "content-length": 1000 });
    response.write("the first part", () => response.socket.end());
  });
  const cwd = temporaryFolder({ "backup.gz": "earlier" });
  const env = { TOOLCHARTER_URL: origin };

  expect(await runCli(["backup", "backup.gz"], { cwd, env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("broke off"),
  });
  expect(readdirSync(cwd)).toEqual(["backup.gz"]);
  expect(readFileSync(path.join(cwd, "backup.gz"), "utf8")).toBe("earlier");
});

test("a backup is written through a link, and never in place of a pipe", async () => {
  const { origin } = await listen((_request, response) =>
    response.writeHead(200, { "content-type": BACKUP_MEDIA_TYPE }).end("later"),
  );
  const cwd = temporaryFolder({ "backup.gz": "earlier" });
  symlinkSync("backup.gz", path.join(cwd, "link"));
  execFileSync("mkfifo", ["pipe"], { cwd });
  const backUpTo = (name) => runCli(["backup", name], { cwd, env: { TOOLCHARTER_URL: origin } });

  expect(await Promise.all(["link", "pipe"].map(backUpTo))).toMatchObject([
    { status: 0 },
    { status: 2, stderr: expect.stringContaining("pipe is not one") },
  ]);
  expect(readFileSync(path.join(cwd, "backup.gz"), "utf8")).toBe("later");
  expect(lstatSync(path.join(cwd, "pipe")).isFIFO()).toBe(true);
});

describeLimit("The API / Any other request", () => {
  itAtLength(
    "requests of 32 MiB, of the largest contracts, are published and make the round trip",
    { timeout: 900_000 },
    async () => {
      const source = await setUpAdmin((await startProcess(await databaseForTest(null))).url);
      const servers = ["first", "second", "third"];
      for (const server of servers) {
        const edits = Array.from({ length: 17 }, (_, index) => {
          const name = `tool_${index}`;
          const inputSchema = {
            type: "object",
            $comment: randomBytes(1_479_000).toString("base64"),
          };
          return {
            kind: "tool",
            server,
            name,
            document: { name, description: "Large.", inputSchema },
          };
        });
        expect(JSON.stringify({ edits }).length / 2 ** 20).toBeCloseTo(32, 1);
        const { changeRequest } = await source.call(createChange, { edits });
        await source.call(publishChange, { number: changeRequest });
      }
      const file = path.join(temporaryFolder(), "backup.gz");
      expect((await runCli(["backup", file, "--json"], source)).json().bytes).toBeGreaterThan(
        2 ** 27,
      );

      const target = (await startProcess(await databaseForTest())).as(source);
      expect((await runCli(["restore", file, "--code", SETUP_CODE], target)).status).toBe(0);
      for (const name of servers) {
        const { digest } = await source.call(getManifest, { name });
        expect((await target.call(getManifest, { name })).digest).toBe(digest);
      }
    },
  );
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
    ["unzipped", gunzipSync(bytes), "unzipped"],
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
    expect(readdirSync(site.registry.config.dataDir).join()).not.toContain("backup");
  });

  test("opens, with the setup code only, and beyond the limit on other requests", async () => {
    // Gzip allows zeros after its end.
    const large = Buffer.concat([bytes, Buffer.alloc(2 ** 25)]);
    await expect(restore(large, "guess")).rejects.toMatchObject({ status: 403 });
    expect(await restore(large)).toMatchObject({ members: 2, releases: 2 });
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
