import { statSync } from "node:fs";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { runCli } from "../../../testing/cli.ts";
import { getMe, signIn } from "../../operations/access.ts";
import { searchAudit } from "../../operations/audit.ts";
import { getManifest } from "../../operations/manifests.ts";
import { createInvitation } from "../../operations/members.ts";
import { getHealth } from "../../operations/operating.ts";
import { listTeams, saveTeam } from "../../operations/teams.ts";
import { signedInCookie } from "../../testing/browser.ts";
import { PASSWORD, setUpAdmin } from "../../testing/caller.ts";
import { TEST_DATABASE_URL } from "../../testing/database.ts";
import { beginRequest } from "../../testing/held-request.ts";
import {
  canFailWrites,
  databaseForTest,
  failWritesOf,
  PATIENT,
  startProcess,
} from "../../testing/process.ts";
import { testRegistry } from "../../testing/registry.ts";
import { publishRevision } from "../../testing/revisions.ts";
import { startTestRegistry, TEST_ENV } from "../../testing/start.ts";

const namesOfTeams = async (admin) =>
  (await admin.call(listTeams, {})).teams.map(({ name }) => name);

test("SIGTERM finishes a request under way, ends a long poll and exits 0, having logged no secret", async () => {
  const env = { ...(await databaseForTest()), TOOLCHARTER_LOG_LEVEL: "debug" };
  const server = await startProcess(env);
  const admin = await setUpAdmin(server.url);
  const cookie = await signedInCookie(server.url, admin.email);
  const { code } = await admin.call(createInvitation, { email: "new@example.com", role: "viewer" });
  await admin.refusal(createInvitation, { email: admin.email, role: "viewer" });
  await publishRevision(admin, 1);
  const { headers } = await admin.send(getManifest, { name: "shop" });

  const poll = await beginRequest(admin, "GET", "/api/v1/manifests/shop?wait=300", {
    "if-none-match": headers.get("etag"),
  });
  poll.sent.end();
  const write = await beginRequest(admin, "PUT", "/api/v1/teams/late");

  const stopped = server.stop("SIGTERM");
  await expect.poll(server.output, PATIENT).toContain("then stopping");
  write.sent.end('{"members": []}');
  expect(await json(await write.answered)).toMatchObject({ name: "late" });
  expect((await poll.answered).resume().statusCode).toBe(304);
  expect(await stopped).toBe(0);

  const log = server
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"));
  expect(log.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ operation: "POST /api/v1/invitations", code: "already-a-member" }),
  );
  for (const secret of [
    admin.token,
    PASSWORD,
    code,
    cookie.split("=")[1],
    TEST_ENV.TOOLCHARTER_SETUP_CODE,
  ]) {
    expect(log.join()).not.toContain(secret);
  }
});

test("an admin recovers from the registry's machine, and the audit log says so", async () => {
  const env = await databaseForTest();
  const { admin, addMember, close } = await startTestRegistry({ env });
  await addMember("reviewer").finally(close);

  const { password } = (
    await runCli(["admin", "reset-password", admin.email, "--json"], { env })
  ).json();
  const solo = await runCli(
    ["admin", "allow-solo-publishing", admin.email, "--reason", "The reviewer left."],
    { env },
  );
  expect(solo.status).toBe(0);

  const after = (await testRegistry({ env, setUp: false })).withToken(admin.token);
  expect((await after.refusal(signIn, { email: admin.email, password: PASSWORD })).status).toBe(
    401,
  );
  await after.call(signIn, { email: admin.email, password });
  expect((await after.call(getMe, {})).mayPublishAlone).toBe(true);
  expect((await after.call(searchAudit, { limit: 2 })).events).toMatchObject([
    { action: "solo-publishing.started", details: { reason: "The reviewer left." } },
    { action: "member.password-reset", actor: null },
  ]);
});

test.runIf(canFailWrites && !TEST_DATABASE_URL)(
  "a failed write to disk is reported and never acknowledged, and a second process is refused",
  async () => {
    const env = await databaseForTest();
    const server = await startProcess(env);
    const admin = await setUpAdmin(server.url);
    await admin.call(saveTeam, { name: "kept", members: [] });
    expect(statSync(env.TOOLCHARTER_DATA_DIR).mode & 0o777).toBe(0o700);
    expect(await runCli(["serve"], { env: { ...TEST_ENV, ...env } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Another Toolcharter process is using the data folder"),
    });

    failWritesOf(server.pid);
    expect(await admin.refusal(saveTeam, { name: "lost", members: [] })).toMatchObject({
      status: 507,
      code: "disk-failure",
    });
    expect((await admin.refusal(getHealth, {})).status).toBe(503);
    await server.stop("SIGTERM");

    expect(await namesOfTeams((await startProcess(env)).as(admin))).toEqual(["kept"]);
  },
);
