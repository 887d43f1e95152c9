import type { OutputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/drift.ts";
import type { DriftCheck } from "../../db/generated/client.ts";
import type { Actor, Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import { loadManifest } from "../manifests/cache.ts";
import { runTask } from "../worker/pool.ts";
import type { Comparison, DriftSummary } from "./compare.ts";
import { findTarget, type Place, readTargets, rowAt, type Target } from "./targets.ts";

type Status = OutputOf<typeof operations.listDrift>["statuses"][number];
type LastCheck = Omit<DriftCheck, keyof typeof BULKY>;
export type Outcome = Pick<DriftCheck, "release" | "summary" | "differences" | "error">;

const BULKY = { listed: true, differences: true } as const;
const NO_COUNTS = { added: 0, removed: 0, changed: 0 };

export async function compareWithApproved(
  registry: Registry,
  { server: name, environment }: Place,
  listed: string,
): Promise<Comparison> {
  const { body } = await loadManifest(registry, {
    name,
    environment,
    target: "mcp",
    strict: false,
  });
  return runTask(registry, "compareWithLive", { manifest: body.toString(), listed });
}

/**
 * A comparison as it is stored. A listing that is too large to compare is that server's trouble
 * alone: it is recorded, so that it neither fails a list nor leaves an earlier "in sync" standing.
 */
export async function outcomeOf(
  registry: Registry,
  place: Place,
  listed: string,
): Promise<Outcome> {
  try {
    const { release, summary, differences } = await compareWithApproved(registry, place, listed);
    return { release, summary: JSON.stringify(summary), differences, error: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return failedOutcome(`Its tools could not be compared. ${error.message}`);
  }
}

export function failedOutcome(error: string): Outcome {
  return { release: null, summary: null, differences: null, error };
}

/** After a release, the tools that were last seen are compared again with what is now approved. */
async function catchUp(registry: Registry, target: Target, last: LastCheck): Promise<LastCheck> {
  if (last.release === null || last.release >= target.release) return last;
  const { driftCheck } = registry.db.client;
  const where = { server: last.server, environment: last.environment, checkedAt: last.checkedAt };
  const stale = await driftCheck.findFirst({ where, select: { listed: true } });
  if (!stale?.listed) return last;
  const outcome = await outcomeOf(registry, target, stale.listed);
  await driftCheck.updateMany({ where, data: outcome });
  return { ...last, ...outcome };
}

async function statusOf(
  registry: Registry,
  target: Target,
  last: LastCheck | null | undefined,
): Promise<Status> {
  // What another URL listed says nothing about this one.
  if (!last || (last.url !== null && last.url !== target.url)) {
    return {
      ...target,
      state: "unchecked",
      source: null,
      checkedAt: null,
      release: null,
      verdict: null,
      counts: NO_COUNTS,
      error: null,
    };
  }
  const row = await catchUp(registry, target, last);
  const summary: DriftSummary | null = JSON.parse(row.summary ?? "null");
  const reachedState = summary?.verdict === "same" ? "in-sync" : "drifted";
  return {
    ...target,
    state: summary ? reachedState : "unreachable",
    source: row.source as Status["source"],
    checkedAt: row.checkedAt.toISOString(),
    release: row.release,
    verdict: summary?.verdict ?? null,
    counts: summary?.counts ?? NO_COUNTS,
    error: row.error,
  };
}

export async function readStatus(registry: Registry, target: Target): Promise<Status> {
  const { driftCheck } = registry.db.client;
  const last = await driftCheck.findUnique({ where: rowAt(target), omit: BULKY });
  return statusOf(registry, target, last);
}

export async function listDrift(
  registry: Registry,
  _actor: Actor,
  { server }: { server?: string },
): Promise<{ statuses: Status[] }> {
  const { client } = registry.db;
  const idOf = (place: Place): string => `${place.server}/${place.environment}`;
  const rows = await client.driftCheck.findMany({ where: { server }, omit: BULKY });
  const lastChecks = new Map(rows.map((row) => [idOf(row), row]));
  const statuses: Status[] = [];
  for (const target of await readTargets(client, server)) {
    const last = lastChecks.get(idOf(target));
    const isReported = last?.url === null;
    if (target.url !== null || isReported) statuses.push(await statusOf(registry, target, last));
  }
  return { statuses };
}

export async function getDrift(
  registry: Registry,
  _actor: Actor,
  place: Place,
): Promise<OutputOf<typeof operations.getDrift>> {
  const status = await readStatus(registry, await findTarget(registry, place));
  if (status.state !== "drifted") return { ...status, tools: [] };
  const row = await registry.db.client.driftCheck.findUnique({
    where: rowAt(place),
    select: { differences: true },
  });
  return { ...status, tools: JSON.parse(row?.differences ?? "[]") };
}
