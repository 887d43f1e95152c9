import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../../testing/cli.ts";
import { getMe } from "../../operations/access.ts";
import { publishChange } from "../../operations/changes.ts";
import { getManifest } from "../../operations/manifests.ts";
import { getHealth, getReadiness } from "../../operations/operating.ts";
import { listReleases } from "../../operations/releases.ts";
import { listTeams, saveTeam } from "../../operations/teams.ts";
import { createToken, revokeToken } from "../../operations/tokens.ts";
import { memberOfCookie, signedInCookie } from "../../testing/browser.ts";
import { addMember, setUpAdmin } from "../../testing/caller.ts";
import { runSql, TEST_DATABASE_URL } from "../../testing/database.ts";
import { beginRequest } from "../../testing/held-request.ts";
import { canStartPostgres, startPostgres } from "../../testing/postgres.ts";
import {
  canFailWrites,
  databaseForTest,
  failWritesOf,
  PATIENT,
  startProcess,
} from "../../testing/process.ts";
import { proposeRevision, publishRevision, servedRevision } from "../../testing/revisions.ts";

const statusOf = async (caller) => (await caller.fetch("/api/v1/me")).status;

/** A token that the replica has seen, and so keeps in memory. */
async function cachedToken(creator, replica) {
  const token = await creator.call(createToken, { name: "Gateway" });
  await replica.as(token).call(getMe, {});
  return token;
}

describe.runIf(TEST_DATABASE_URL)("on PostgreSQL", () => {
  test("three replicas start at once on an empty database, race to publish, and act as one", async () => {
    const env = await databaseForTest();
    const replicas = await Promise.all([env, env, env].map(startProcess));
    const admin = await setUpAdmin(replicas[0].url);
    const callers = replicas.map((replica) => replica.as(admin));
    expect(
      await memberOfCookie(replicas[2].url, await signedInCookie(replicas[1].url, admin.email)),
    ).toMatchObject({ id: admin.id });

    const number = await proposeRevision(admin, 1);
    const same = await Promise.all(callers.map((caller) => caller.call(publishChange, { number })));
    expect(same.map(({ release }) => release)).toEqual([1, 1, 1]);
    expect(same.filter(({ wasAlreadyPublished }) => !wasAlreadyPublished)).toHaveLength(1);
    for (const caller of callers) expect(await servedRevision(caller)).toBe(1);

    const rivals = await Promise.all(
      callers.map((caller, index) => proposeRevision(caller, index + 2)),
    );
    const race = await Promise.allSettled(
      callers.map((caller, index) => caller.call(publishChange, { number: rivals[index] })),
    );
    expect(race.map(({ reason }) => reason?.status).sort()).toEqual([409, 409, undefined]);
    expect((await admin.call(listReleases, {})).total).toBe(2);
    const winner = race.findIndex(({ value }) => value) + 2;
    for (const caller of callers)
      await expect.poll(() => servedRevision(caller), PATIENT).toBe(winner);
  });

  test("a release and a revocation reach a replica by notification, or once it has reconnected", async () => {
    const env = { ...(await databaseForTest()), TOOLCHARTER_LOG_LEVEL: "warn" };
    const [writer, reader] = await Promise.all([env, env].map(startProcess));
    const admin = await setUpAdmin(writer.url);
    await publishRevision(admin, 1);
    const { headers } = await reader.as(admin).send(getManifest, { name: "shop" });

    // Deleted with no word to the reader, this token works until the reader drops what it holds.
    const unannounced = await cachedToken(await addMember(admin, "viewer"), reader);
    await runSql(env.DATABASE_URL, `DELETE FROM "Token" WHERE id = '${unannounced.id}'`);
    const revoked = await cachedToken(admin, reader);
    const poll = await beginRequest(reader.as(admin), "GET", "/api/v1/manifests/shop?wait=300", {
      "if-none-match": headers.get("etag"),
    });
    poll.sent.end();
    const number = await proposeRevision(admin, 2);

    // Notifications keep their order: a reader that has heard of the release has heard of both.
    await admin.call(revokeToken, { id: revoked.id });
    await admin.call(publishChange, { number });
    expect(await json(await poll.answered)).toMatchObject({ release: 2 });
    expect(await statusOf(reader.as(revoked))).toBe(401);
    expect(await statusOf(reader.as(unannounced))).toBe(200);
    expect(reader.output()).not.toContain("Lost the database's notifications");

    // A stopped process cannot reconnect, so it is sure to miss what is announced meanwhile.
    const missed = await cachedToken(admin, reader);
    expect(await servedRevision(reader.as(admin))).toBe(2);
    process.kill(reader.pid, "SIGSTOP");
    const cut = await runSql(
      env.DATABASE_URL,
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
       WHERE datname = current_database() AND application_name = 'toolcharter-listener'`,
    );
    expect(cut).toHaveLength(2);
    await publishRevision(admin, 3);
    await admin.call(revokeToken, { id: missed.id });
    process.kill(reader.pid, "SIGCONT");

    await expect.poll(() => statusOf(reader.as(missed)), PATIENT).toBe(401);
    expect(await statusOf(reader.as(unannounced))).toBe(401);
    expect(await servedRevision(reader.as(admin))).toBe(3);
  });

  test.runIf(canStartPostgres && canFailWrites)(
    "while PostgreSQL restarts under load, writes get 503 and manifests are served; then all resumes, as it does after a failed write",
    async () => {
      const postgres = await startPostgres();
      const server = await startProcess({
        DATABASE_URL: postgres.url,
        TOOLCHARTER_DATA_DIR: temporaryFolder(),
      });
      const admin = await setUpAdmin(server.url);
      const cookie = await signedInCookie(server.url, admin.email);
      await publishRevision(admin, 1);
      await servedRevision(admin);

      const saved = [];
      const refusals = [];
      let count = 0;
      let isLoaded = true;
      const load = Array.from({ length: 4 }, async () => {
        while (isLoaded) {
          const name = `team-${count++}`;
          await admin.call(saveTeam, { name, members: [] }).then(
            () => saved.push(name),
            (error) => refusals.push(error.status),
          );
        }
      });

      await expect.poll(() => saved.length, PATIENT).toBeGreaterThan(10);
      postgres.stop();
      await expect.poll(() => refusals.length, PATIENT).toBeGreaterThan(10);
      expect(await servedRevision(admin)).toBe(1);
      await admin.call(getHealth, {});
      expect((await admin.refusal(getReadiness, {})).status).toBe(503);
      expect((await fetch(`${server.url}/api/v1/me`, { headers: { cookie } })).status).toBe(503);

      postgres.start();
      const savedBefore = saved.length;
      await expect.poll(() => saved.length, PATIENT).toBeGreaterThan(savedBefore + 10);
      isLoaded = false;
      await Promise.all(load);

      expect(new Set(refusals)).toEqual(new Set([503]));
      expect((await admin.call(listTeams, {})).teams.map(({ name }) => name)).toEqual(
        expect.arrayContaining(saved),
      );
      await publishRevision(admin, 2);
      expect(await servedRevision(admin)).toBe(2);

      const backends = await runSql(
        postgres.url,
        "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()",
      );
      for (const { pid } of backends) failWritesOf(pid, postgres.user);
      expect([503, 507]).toContain(
        (await admin.refusal(saveTeam, { name: "lost", members: [] })).status,
      );
      await expect
        .poll(() => admin.call(saveTeam, { name: "after", members: [] }), PATIENT)
        .toBeDefined();
      expect(JSON.stringify(await admin.call(listTeams, {}))).not.toContain("lost");
    },
  );
});
