import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Transaction } from "../../db/database.ts";
import type { Prisma } from "../../db/generated/client.ts";
import { loadCandidateForChecks, reachOf } from "../candidate/load.ts";
import { defineService, type Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import { withPatience } from "../patience.ts";
import { readSettings } from "../settings/settings.ts";
import { latestRelease } from "../store/published.ts";
import { runTask } from "../worker/pool.ts";
import { lintDigestOf, readChecks } from "./check-runs.ts";
import { candidateDigestOf } from "./prepare-edits.ts";
import { requestReview } from "./request-review.ts";
import { findRequest, isUnderWay, lockRequest } from "./requests.ts";

type NewRun = Prisma.CheckRunUncheckedCreateInput & { batches: string[] };

const LONGEST_QUEUE_SECONDS = 3600;
const NO_OUTCOME = { summary: null, consulted: [], baselineDigest: "", batches: [] };

const runningOf = defineService(() => new Map<number, { done: Promise<void>; isDue: boolean }>());

/**
 * Brings a request's checks up to date, and resolves once they are. Replicas may each run the
 * same checks; they reach the same result, and only one is kept.
 */
export function updateChecks(registry: Registry, number: number): Promise<void> {
  const running = runningOf(registry);
  const existing = running.get(number);
  if (existing) {
    existing.isDue = true;
    return existing.done;
  }
  const job = { done: Promise.resolve(), isDue: true };
  const work = async (): Promise<void> => {
    try {
      while (job.isDue && !registry.closing.aborted) {
        job.isDue = false;
        if (await checkOnce(registry, number)) job.isDue = true;
      }
    } finally {
      running.delete(number);
    }
  };
  running.set(number, job);
  job.done = work();
  registry.jobs.run("checks", () => job.done);
  return job.done;
}

/** The same, giving up after a while. The checks carry on. */
export function waitForChecks(registry: Registry, number: number, seconds: number): Promise<void> {
  return withPatience(registry, seconds, (runsOut) =>
    Promise.race([updateChecks(registry, number), runsOut]),
  );
}

/** Says whether there was anything to do. */
async function checkOnce(registry: Registry, number: number): Promise<boolean> {
  const { client } = registry.db;
  const request = await findRequest(client, number);
  const settings = await readSettings(client);
  const checksOf = await readChecks(client, [request], settings);
  if (checksOf(request).state.status !== "running") return false;

  // Read first: whatever is published during the reads below then outdates this run.
  const release = await latestRelease(client);
  const edits = await client.edit.findMany({
    where: { change: number },
    omit: { text: true },
    orderBy: { id: "asc" },
  });
  const input = await loadCandidateForChecks(client, edits, settings.lintSeverities);
  const checking = runTask(registry, "checkForStorage", input).then(
    ({ summary, ...rest }) => ({ ...rest, summary: JSON.stringify(summary), error: null }),
    (error) => ({ ...NO_OUTCOME, error: describeFailure(registry, error) }),
  );
  // Shutdown does not wait for checks. They start again when the request is next read.
  const outcome = await withPatience(registry, LONGEST_QUEUE_SECONDS, (runsOut) =>
    Promise.race([checking, runsOut]),
  );
  if (!outcome) return false;

  const candidateDigest = candidateDigestOf(edits);
  const inputs = { change: number, candidateDigest, lintDigest: lintDigestOf(settings), release };
  await registry.db.transaction((tx) =>
    storeRun(tx, registry, { ...inputs, ...reachOf(edits), ...outcome }),
  );
  return true;
}

function describeFailure({ log, closing }: Registry, error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (!closing.aborted) log.error({ err: error }, "A change request's checks failed");
  return "The registry's log has the cause.";
}

async function storeRun(
  tx: Transaction,
  registry: Registry,
  { batches, ...run }: NewRun,
): Promise<void> {
  const { change } = run;
  const request = await lockRequest(tx, change);
  if (!isUnderWay(request) || request.candidateDigest !== run.candidateDigest) return;

  await tx.checkRun.upsert({
    where: { change },
    create: run,
    update: run,
    select: { change: true },
  });
  await tx.changeItem.deleteMany({ where: { change } });
  for (const batch of batches) {
    await tx.$executeRaw`
      INSERT INTO "ChangeItem" (change, key, kind, manifest, position, rank, summary, detail,
        "beforeVersion", "originalVersion", document, version, digest, baseline, verdict, pins,
        listing, findings)
      SELECT ${change}::int, key, kind, manifest, position, rank, summary, detail,
        "beforeVersion", "originalVersion", document, version, digest, baseline, verdict, pins,
        listing, findings
      FROM json_populate_recordset(NULL::"ChangeItem", ${batch}::json)`;
    await yieldToRequests();
  }
  await requestReview(tx, registry, request);
}
