import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { searchAudit } from "../../operations/audit.ts";
import { getChange, publishChange } from "../../operations/changes.ts";
import { listReleases } from "../../operations/releases.ts";
import { setUpAdmin } from "../../testing/caller.ts";
import { databaseForTest, startProcess } from "../../testing/process.ts";
import { proposeRevision, servedRevision } from "../../testing/revisions.ts";

const KILLS = Number(process.env.TOOLCHARTER_TEST_KILLS ?? 2);

test("promise 7: after kill -9 during publishing, every acknowledged release is whole and no other is half there", {
  timeout: KILLS * 60_000,
}, async () => {
  const env = await databaseForTest();
  let server = await startProcess(env);
  const account = await setUpAdmin(server.url);
  const acknowledged = new Map();
  const outcomes = { acknowledged: 0, committedUnacknowledged: 0, absent: 0 };
  let revision = 0;

  async function startPublishing() {
    const admin = server.as(account);
    const own = ++revision;
    const number = await proposeRevision(admin, own);
    const started = performance.now();
    const finished = admin.call(publishChange, { number }).then(({ release }) => {
      acknowledged.set(own, release);
      return performance.now() - started;
    });
    return { number, finished };
  }

  for (const percent of fc.sample(fc.noBias(fc.integer({ min: 10, max: 120 })), {
    seed: 7,
    numRuns: KILLS,
  })) {
    // One undisturbed release shows how long publishing takes, so that the kill lands inside the next.
    const duration = await (await startPublishing()).finished;
    const { number, finished } = await startPublishing();
    const killed = sleep((duration * percent) / 100).then(() => server.stop("SIGKILL"));
    await Promise.allSettled([finished, killed]);

    server = await startProcess(env);
    const admin = server.as(account);
    const isPublished = (await admin.call(getChange, { number })).status === "published";
    if (acknowledged.has(revision)) expect(isPublished).toBe(true);
    expect(await servedRevision(admin)).toBe(isPublished ? revision : revision - 1);
    if (acknowledged.has(revision)) outcomes.acknowledged++;
    else outcomes[isPublished ? "committedUnacknowledged" : "absent"]++;
  }

  const admin = server.as(account);
  for (const [own, release] of acknowledged) expect(await servedRevision(admin, release)).toBe(own);
  const { total } = await admin.call(listReleases, {});
  const { events } = await admin.call(searchAudit, { action: "change.published", limit: 1000 });
  expect([total, events.length]).toEqual([revision - outcomes.absent, revision - outcomes.absent]);
  if (process.env.TOOLCHARTER_TEST_KILLS) console.log(outcomes);
});
