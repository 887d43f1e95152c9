import type { OutputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/drift.ts";
import type { Actor, Registry } from "../context.ts";
import { buildManifest } from "../manifests/served-manifest.ts";
import { manifestRelease } from "../store/served.ts";
import { runTask } from "../worker/pool.ts";
import type { Comparison, DriftSummary } from "./compare.ts";
import { findTarget, type Place, readTargets, type Target } from "./targets.ts";

type Status = OutputOf<typeof operations.listDrift>["statuses"][number];

const NO_COUNTS = { added: 0, removed: 0, changed: 0 };

export async function compareWithApproved(
  registry: Registry,
  { server, environment }: Place,
  listed: string,
): Promise<Comparison> {
  const { body } = await buildManifest(registry, {
    name: server,
    environment,
    target: "mcp",
    strict: false,
  });
  return runTask(registry, "compareWithLive", { manifest: body.toString(), listed });
}

/** After a release, the tools that were last seen are compared again with what is now approved. */
async function catchUp(registry: Registry, { server, environment }: Place): Promise<void> {
  const { client } = registry.db;
  const release = await manifestRelease(client, { name: server, environment });
  if (release === undefined) return;
  const stale = await client.driftCheck.findFirst({
    where: { server, environment, release: { lt: release } },
    select: { listed: true, checkedAt: true },
  });
  if (!stale?.listed) return;
  const comparison = await compareWithApproved(registry, { server, environment }, stale.listed);
  await client.driftCheck.updateMany({
    where: { server, environment, checkedAt: stale.checkedAt },
    data: {
      release: comparison.release,
      summary: JSON.stringify(comparison.summary),
      differences: comparison.differences,
    },
  });
}

async function statusOf(registry: Registry, target: Target): Promise<Status> {
  const { server, environment, url } = target;
  await catchUp(registry, target);
  const row = await registry.db.client.driftCheck.findUnique({
    where: { server_environment: { server, environment } },
    omit: { listed: true, differences: true },
  });
  // What another URL listed says nothing about this one.
  if (!row || (row.url !== null && row.url !== url)) {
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

export async function listDrift(
  registry: Registry,
  _actor: Actor,
  { server }: { server?: string },
): Promise<{ statuses: Status[] }> {
  const { client } = registry.db;
  const reported = await client.driftCheck.findMany({
    where: { server, url: null },
    select: { server: true, environment: true },
  });
  const isReported = (target: Target): boolean =>
    reported.some((row) => row.server === target.server && row.environment === target.environment);
  const statuses: Status[] = [];
  for (const target of await readTargets(client, server)) {
    if (target.url !== null || isReported(target)) statuses.push(await statusOf(registry, target));
  }
  return { statuses };
}

export async function getDrift(
  registry: Registry,
  _actor: Actor,
  place: Place,
): Promise<OutputOf<typeof operations.getDrift>> {
  const target = await findTarget(registry, place);
  const status = await statusOf(registry, target);
  if (status.state !== "drifted") return { ...status, tools: [] };
  const row = await registry.db.client.driftCheck.findUnique({
    where: { server_environment: { server: target.server, environment: target.environment } },
    select: { differences: true },
  });
  return { ...status, tools: JSON.parse(row?.differences ?? "[]") };
}
