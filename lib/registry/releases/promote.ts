import type { ReleaseOutcome, ReleasePreview } from "../../api/operations/releases.ts";
import type { Queryable } from "../../db/database.ts";
import { lock } from "../../db/lock.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { BULK_WRITE, RELEASE_LOCK } from "../store/published.ts";
import { readServed } from "../store/served.ts";
import { enqueueWebhook } from "../webhooks/outbox.ts";
import { environmentAfter } from "./environments.ts";
import { findRelease } from "./history.ts";
import { movesBetween } from "./moves.ts";
import { assertPlanStamp, ownersConcerned, previewPlan, type ReleasePlan } from "./plan.ts";
import { readProgress } from "./progress.ts";
import { describeGaps, nameMembers, toolsetsAfter } from "./toolset-members.ts";
import { createRelease, serve } from "./write.ts";

interface Route {
  number: number;
  from: string;
  to: string;
}

/**
 * A server moves whole, so it carries its earlier releases along. What those changed in other
 * servers must come too: what was published together is never served in part.
 */
async function findCompany(
  db: Queryable,
  { number, from }: Route,
  progress: ReadonlyMap<string, number>,
): Promise<{ manifests: string[]; earlier: number[] }> {
  const rows = await db.releasedManifest.findMany({
    where: {
      environment: from,
      isDirect: true,
      OR: [{ release: number }, { release: { lt: number }, madeIn: { kind: { not: "stage" } } }],
    },
  });
  const waiting = rows.filter(
    ({ name, release }) => release === number || release > (progress.get(name) ?? 0),
  );
  const byRelease = bucketsOf(waiting, ({ release }) => release);
  const byManifest = bucketsOf(waiting, ({ name }) => name);

  const releases = new Set([number]);
  const manifests = new Set<string>();
  for (const release of releases) {
    for (const { name } of byRelease.get(release) ?? []) {
      manifests.add(name);
      for (const other of byManifest.get(name) ?? []) releases.add(other.release);
    }
  }
  releases.delete(number);
  return { manifests: [...manifests], earlier: [...releases].sort((left, right) => left - right) };
}

async function assertStillWanted(
  db: Queryable,
  { number, from, to }: Route,
  manifests: string[],
  progress: ReadonlyMap<string, number>,
): Promise<void> {
  const ahead = manifests.find((name) => (progress.get(name) ?? 0) > number);
  if (ahead) {
    const detail = `${to} serves a later release of ${ahead}. To go back, roll it back.`;
    throw conflict("outdated", detail);
  }
  const rollback = await db.release.findFirst({
    where: {
      kind: "rollback",
      environment: from,
      number: { gt: number },
      manifests: { some: { name: { in: manifests }, isDirect: true } },
      OR: [{ source: null }, { source: { lt: number } }],
    },
  });
  if (rollback) {
    throw conflict(
      "rolled-back",
      `Release ${number} was rolled back in ${from}, by release ${rollback.number}.`,
    );
  }
}

/** Refuses to leave a toolset without a member, and warns where one would differ from its source. */
async function checkToolsets(
  db: Queryable,
  { number, from, to }: Route,
  moves: ReleasePlan["moves"],
): Promise<string[]> {
  const toolsets = await toolsetsAfter(db, to, moves);
  const [gap] = describeGaps(toolsets, to);
  if (gap)
    throw conflict("toolset-incomplete", `${gap} Promote the release that mends that first.`);

  const warnings: string[] = [];
  for (const { key, members } of toolsets.filter((toolset) =>
    moves.some((move) => move.key === toolset.key),
  )) {
    const keys = [...members.keys()];
    const atSource = await readServed(db, from, { keys, atRelease: number });
    const others = keys.filter((member) => atSource.get(member)?.version !== members.get(member));
    if (others.length === 0) continue;
    warnings.push(
      `The toolset ${subjectOfKey(key).name} will hold the versions of ${nameMembers(others)} that ${to} serves, which are not those in ${from}.`,
    );
  }
  return warnings;
}

async function planPromotion(
  db: Queryable,
  number: number,
): Promise<ReleasePlan & { title: string }> {
  const { environment: from, title } = await findRelease(db, number);
  const { environments } = await readSettings(db);
  const to = environmentAfter(environments, from);
  if (to === undefined) {
    throw conflict(
      "last-environment",
      `Release ${number} is in ${from}, and no environment comes after that.`,
    );
  }
  const route = { number, from, to };
  const progress = await readProgress(db, environments.slice(environments.indexOf(to)));
  const { manifests, earlier } = await findCompany(db, route, progress);
  const moves = movesBetween(
    await readServed(db, to, { manifests }),
    await readServed(db, from, { manifests, atRelease: number }),
  );
  if (moves.length === 0) return { environment: to, source: number, title, moves, warnings: [] };

  await assertStillWanted(db, route, manifests, progress);
  const warnings = await checkToolsets(db, route, moves);
  if (earlier.length > 0) {
    warnings.unshift(
      `It brings along what came before it in ${from}: release ${listOf(earlier.map(String))}.`,
    );
  }
  return { environment: to, source: number, title, moves, warnings };
}

export async function previewPromotion(
  registry: Registry,
  _actor: Actor,
  { number }: { number: number },
): Promise<ReleasePreview> {
  return previewPlan(registry, await planPromotion(registry.db.client, number));
}

export function promoteRelease(
  { db }: Registry,
  actor: Actor,
  { number, stamp }: { number: number; stamp?: string },
): Promise<ReleaseOutcome> {
  return db.transaction(async (tx) => {
    await lock(tx, RELEASE_LOCK);
    const plan = await planPromotion(tx, number);
    const { environment, source, title, moves } = plan;
    if (moves.length === 0) return { release: null, environment, manifests: [] };
    assertPlanStamp(plan, stamp);

    const release = await createRelease(tx, actor, { kind: "promote", environment, title, source });
    const manifests = await serve(tx, environment, release, moves);
    const details = { release, environment, manifests, source };
    await recordAudit(tx, actor, {
      action: "release.promoted",
      subject: `release:${release}`,
      summary: `Promoted release ${number} to ${environment}, as release ${release}: ${title}`,
      details,
    });
    const owners = await ownersConcerned(tx, plan);
    await enqueueWebhook(tx, "release.promoted", { ...details, title, owners, actor: actor.email });
    return { release, environment, manifests };
  }, BULK_WRITE);
}
