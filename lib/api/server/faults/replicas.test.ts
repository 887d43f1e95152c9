import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../../../testing/cli.ts";
import { getMe } from "../../operations/access.ts";
import { publishChange } from "../../operations/changes.ts";
import { getHealth, getReadiness } from "../../operations/operating.ts";
import { listReleases } from "../../operations/releases.ts";
import { listTeams, saveTeam } from "../../operations/teams.ts";
import { createToken, revokeToken } from "../../operations/tokens.ts";
import { memberOfCookie, signedInCookie } from "../../testing/browser.ts";
import { setUpAdmin } from "../../testing/caller.ts";
import { runSql, TEST_DATABASE_URL } from "../../testing/database.ts";
import { canStartPostgres, startPostgres } from "../../testing/postgres.ts";
import { databaseForTest, PATIENT, startProcess } from "../../testing/process.ts";
import { proposeRevision, publishRevision, servedRevision } from "../../testing/revisions.ts";

const statusOf = async (caller) => (await caller.fetch("/api/v1/me")).status;

/** A token that each replica has seen, and so keeps in memory. */
async function cachedToken(admin, replicas) {
  const token = await admin.call(createToken, { name: "Gateway" });
  for (const replica of replicas) await replica.as(token).call(getMe, {});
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
    const winner = race.findIndex(({ value }) => value) + 2;
    for (const caller of callers)
      await expect.poll(() => servedRevision(caller), PATIENT).toBe(winner);
    expect((await admin.call(listReleases, {})).total).toBe(2);

    const token = await cachedToken(admin, replicas);
    await admin.call(revokeToken, { id: token.id });
    for (const replica of replicas)
      await expect.poll(() => statusOf(replica.as(token)), PATIENT).toBe(401);
  });

  test("a replica that lost its notification connection catches up on a release and a revoked token", async () => {
    const env = await databaseForTest();
    const [writer, reader] = await Promise.all([env, env].map(startProcess));
    const admin = await setUpAdmin(writer.url);
    await publishRevision(admin, 1);
    expect(await servedRevision(reader.as(admin))).toBe(1);
    const token = await cachedToken(admin, [reader]);
    const number = await proposeRevision(admin, 2);

    // A stopped process cannot reconnect, so it is sure to miss what is announced meanwhile.
    process.kill(reader.pid, "SIGSTOP");
    const cut = await runSql(
      env.DATABASE_URL,
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
       WHERE datname = current_database() AND application_name = 'toolcharter-listener'`,
    );
    expect(cut).toHaveLength(2);
    await admin.call(publishChange, { number });
    await admin.call(revokeToken, { id: token.id });
    process.kill(reader.pid, "SIGCONT");

    await expect.poll(() => statusOf(reader.as(token)), PATIENT).toBe(401);
    await expect.poll(() => servedRevision(reader.as(admin)), PATIENT).toBe(2);
  });

  test.runIf(canStartPostgres)(
    "while PostgreSQL restarts under load, writes get 503 and manifests are served; then all resumes",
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
    },
  );
});
