import { setImmediate as yieldToRequests } from "node:timers/promises";
import pLimit from "p-limit";
import type { Queryable, Transaction } from "../../db/database.ts";
import type { ChangeRequest, Prisma } from "../../db/generated/client.ts";
import { loadCandidateForChecks, reachOf } from "../candidate/load.ts";
import { defineService, type Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import { withPatience } from "../patience.ts";
import { readSettings } from "../settings/settings.ts";
import { BULK_WRITE, latestRelease } from "../store/published.ts";
import { runTask } from "../worker/pool.ts";
import { type Checks, lintDigestOf, readChecks } from "./check-runs.ts";
import { candidateDigestOf } from "./prepare-edits.ts";
import { requestReview } from "./request-review.ts";
import { findRequest, lockRequest, outdateApprovals } from "./requests.ts";
import { readEdits } from "./stored-edits.ts";

type NewRun = Prisma.CheckRunUncheckedCreateInput & { batches: Buffer[] };

/** Under the five minutes after which Node's `fetch` stops waiting for an answer. */
export const LONGEST_WAIT_SECONDS = 270;
/** Each holds its documents in memory until a worker is free, so the others wait before reading. */
const RUNS_AT_ONCE = 3;
const NO_OUTCOME = { summary: null, consulted: [], baselineDigest: "", batches: [] };

const stateOf = defineService(() => ({
  running: new Map<number, { done: Promise<void>; isDue: boolean }>(),
  inTurn: pLimit(RUNS_AT_ONCE),
  /** Outdated requests that nobody is waiting for. */
  backlog: new Set<number>(),
}));

/**
 * Brings a request's checks up to date, and resolves once they are. Replicas may each run the
 * same checks; they reach the same result, and only one is kept.
 */
export function updateChecks(registry: Registry, number: number): Promise<void> {
  const { running } = stateOf(registry);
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
export async function waitForChecks(
  registry: Registry,
  number: number,
  seconds: number,
): Promise<void> {
  // A number that does not exist is the caller's mistake, and no failed job.
  await findRequest(registry.db.client, number);
  return withPatience(registry, seconds, (runsOut) =>
    Promise.race([updateChecks(registry, number), runsOut]),
  );
}

/**
 * For the requests in a list. One release can outdate thousands, so they are checked one at a
 * time, which leaves room for those that someone is waiting for.
 */
export function updateChecksAtLeisure(registry: Registry, numbers: readonly number[]): void {
  const { backlog } = stateOf(registry);
  const isAtWork = backlog.size > 0;
  for (const number of numbers) backlog.add(number);
  if (isAtWork || backlog.size === 0) return;
  registry.jobs.run("outdated checks", async () => {
    for (const number of backlog) {
      // `updateChecks` logs its own failure, and the next look at the request tries again.
      await updateChecks(registry, number).catch(() => {});
      backlog.delete(number);
    }
  });
}

async function checksOf(db: Queryable, request: ChangeRequest): Promise<Checks> {
  return (await readChecks(db, [request], await readSettings(db)))(request);
}

/** Says whether there was anything to do. */
async function checkOnce(registry: Registry, number: number): Promise<boolean> {
  const { db } = registry;
  const { state } = await checksOf(db.client, await findRequest(db.client, number));
  if (state.status !== "running") return false;
  const run = await stateOf(registry).inTurn(() => runChecks(registry, number));
  if (run) await db.transaction((tx) => storeRun(tx, registry, run), BULK_WRITE);
  return true;
}

/** Shutdown does not wait for checks. They start again when the request is next read. */
async function runChecks(registry: Registry, change: number): Promise<NewRun | undefined> {
  if (registry.closing.aborted) return undefined;
  const { client } = registry.db;
  // Read first: whatever is published during the reads below then outdates this run.
  const release = await latestRelease(client);
  const settings = await readSettings(client);
  const edits = await readEdits(client, change);
  const input = await loadCandidateForChecks(client, edits, settings.lintSeverities);
  const checking = runTask(registry, "checkForStorage", input).then(
    ({ summary, ...rest }) => ({ ...rest, summary: JSON.stringify(summary), error: null }),
    (error) => ({ ...NO_OUTCOME, error: describeFailure(registry, error) }),
  );
  const outcome = await withPatience(registry, undefined, (shutdown) =>
    Promise.race([checking, shutdown]),
  );
  if (!outcome) return undefined;
  const inputs = { candidateDigest: candidateDigestOf(edits), lintDigest: lintDigestOf(settings) };
  return { change, release, ...inputs, ...reachOf(edits), ...outcome };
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
  if (request.candidateDigest !== run.candidateDigest) return;
  const { state, hasBaselineMoved } = await checksOf(tx, request);
  // It was closed meanwhile, or another replica has stored its run.
  if (state.status !== "running") return;
  if (hasBaselineMoved) await outdateApprovals(tx, change, "baseline");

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
      FROM json_populate_recordset(NULL::"ChangeItem", ${batch.toString()}::json)`;
    await yieldToRequests();
  }
  await requestReview(tx, registry, request);
}
