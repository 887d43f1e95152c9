import type {
  ReleaseOutcome,
  ReleasePreview,
  RollbackTarget,
} from "../../api/operations/releases.ts";
import type { Queryable } from "../../db/database.ts";
import type { Prisma } from "../../db/generated/client.ts";
import { lock } from "../../db/lock.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { type JsonValue, jsonEqual } from "../../engine/json/value.ts";
import { excerptOf, listOf } from "../../engine/text/phrases.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, invalidAt, notFound } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { BULK_WRITE, RELEASE_LOCK } from "../store/published.ts";
import { readServed } from "../store/served.ts";
import { readVersion } from "../store/versions.ts";
import { enqueueWebhook } from "../webhooks/outbox.ts";
import { assertEnvironment } from "./environments.ts";
import { findRelease } from "./history.ts";
import { movesBetween, type PlannedMove } from "./moves.ts";
import { assertPlanStamp, ownersConcerned, previewPlan, type ReleasePlan } from "./plan.ts";
import { planTypeMoves } from "./restore-types.ts";
import { describeGaps, toolsetsAfter } from "./toolset-members.ts";
import { createRelease, serve, setPublished } from "./write.ts";

/** Whole manifests go back to how they stood at `source`, or out of service if that is null. */
interface Restoration {
  environment: string;
  manifests: string[];
  source: number | null;
  title: string;
  undone?: { number: number; changeRequest: number | null };
}

function releasesOf(environment: string, names: string[]): Prisma.ReleaseWhereInput {
  return { environment, manifests: { some: { name: { in: names }, isDirect: true } } };
}

async function releaseBefore(
  db: Queryable,
  environment: string,
  names: string[],
  number: number,
): Promise<number | null> {
  const where = { ...releasesOf(environment, names), number: { lt: number } };
  return (await db.release.findFirst({ where, orderBy: { number: "desc" } }))?.number ?? null;
}

async function undoing(db: Queryable, number: number): Promise<Restoration> {
  const undone = await findRelease(db, number);
  const { environment } = undone;
  if (undone.kind === "stage") {
    throw conflict("never-served", `${environment} served nothing before release ${number}.`);
  }
  const rows = await db.releasedManifest.findMany({ where: { release: number, isDirect: true } });
  const manifests = rows.map(({ name }) => name);
  const source = await releaseBefore(db, environment, manifests, number);
  return { environment, manifests, source, undone, title: `Undo release ${number}` };
}

async function restoring(
  db: Queryable,
  name: string,
  environment: string,
  to?: number,
): Promise<Restoration> {
  const where = releasesOf(environment, [name]);
  const newest = await db.release.findFirst({ where, orderBy: { number: "desc" } });
  if (!newest)
    throw notFound(
      `Nothing named ${excerptOf(name)} was ever released in ${excerptOf(environment)}.`,
    );
  // After a rollback, "previous" goes further back, and not to the release that was just withdrawn.
  const current = newest.kind === "rollback" ? (newest.source ?? 0) : newest.number;
  const source = to ?? (await releaseBefore(db, environment, [name], current));
  if (source === null) {
    throw conflict("never-served", `${environment} has served no earlier release of ${name}.`);
  }
  if ((await db.releasedManifest.count({ where: { name, environment, release: source } })) === 0) {
    throw conflict("never-served", `${environment} never served release ${source} of ${name}.`);
  }
  return {
    environment,
    manifests: [name],
    source,
    title: `Roll ${name} back to release ${source}`,
  };
}

function findRestoration(
  db: Queryable,
  { undo, name, environment, to }: RollbackTarget,
): Promise<Restoration> {
  if (undo !== undefined && name === undefined && to === undefined) return undoing(db, undo);
  if (name !== undefined && undo === undefined) return restoring(db, name, environment, to);
  throw invalidAt("", 'Give either "undo", or "name" and optionally "to".');
}

/**
 * One person rolls back, so it must not be a way to bring back former owners. Where the owners
 * differ, a server keeps the settings that it has, or had when it was taken out of service.
 */
async function keepingOwners(
  db: Queryable,
  environment: string,
  move: PlannedMove,
): Promise<PlannedMove> {
  const { key, version } = move;
  if (subjectOfKey(key).kind !== "server" || version === null) return move;
  const last = await db.placement.findFirstOrThrow({
    where: { environment, key, version: { not: null } },
    orderBy: { release: "desc" },
  });
  const ownersAt = async (wanted: string | null): Promise<JsonValue | undefined> =>
    JSON.parse((await readVersion(db, key, wanted))?.document ?? "{}").owners;
  const isSame = jsonEqual(await ownersAt(last.version), await ownersAt(version));
  return isSame ? move : { ...move, version: last.version };
}

async function laterReleasesUndone(
  db: Queryable,
  { environment, manifests, undone }: Restoration,
): Promise<string[]> {
  if (!undone) return [];
  const where = { ...releasesOf(environment, manifests), number: { gt: undone.number } };
  const later = await db.release.findMany({ where, orderBy: { number: "asc" } });
  if (later.length === 0) return [];
  return [
    `It also undoes what came later there: release ${listOf(later.map(({ number }) => String(number)))}.`,
  ];
}

async function planRollback(
  db: Queryable,
  target: RollbackTarget,
): Promise<ReleasePlan & { title: string; isFirstEnvironment: boolean }> {
  const restoration = await findRestoration(db, target);
  const { environment, manifests, source, title, undone } = restoration;
  const { environments } = await readSettings(db);
  assertEnvironment(environments, environment);

  const moves: PlannedMove[] = [];
  const warnings = await laterReleasesUndone(db, restoration);
  const current = await readServed(db, environment, { manifests });
  const wanted = await readServed(db, environment, { manifests, atRelease: source ?? 0 });
  for (const move of movesBetween(current, wanted)) {
    const allowed = await keepingOwners(db, environment, move);
    if (allowed.version !== allowed.from) moves.push(allowed);
    if (allowed === move) continue;
    const { name } = subjectOfKey(move.key);
    warnings.push(
      `The settings of ${name} stay, since only a change request can change its owners.`,
    );
  }
  const isFirstEnvironment = environment === environments[0];
  const types = isFirstEnvironment
    ? await planTypeMoves(db, moves, undone?.changeRequest ?? null)
    : { moves: [], warnings: [] };
  warnings.push(
    ...describeGaps(await toolsetsAfter(db, environment, moves), environment),
    ...types.warnings,
  );
  return {
    environment,
    source,
    title,
    isFirstEnvironment,
    moves: [...moves, ...types.moves],
    warnings,
  };
}

export async function previewRollback(
  registry: Registry,
  _actor: Actor,
  target: RollbackTarget,
): Promise<ReleasePreview> {
  return previewPlan(registry, await planRollback(registry.db.client, target));
}

export function rollBack(
  { db }: Registry,
  actor: Actor,
  { reason, stamp, ...target }: RollbackTarget & { reason: string; stamp?: string },
): Promise<ReleaseOutcome> {
  return db.transaction(async (tx) => {
    await lock(tx, RELEASE_LOCK);
    const plan = await planRollback(tx, target);
    const { environment, source, title, moves } = plan;
    if (moves.length === 0) return { release: null, environment, manifests: [] };
    assertPlanStamp(plan, stamp);

    const owners = await ownersConcerned(tx, plan);
    const release = await createRelease(tx, actor, {
      kind: "rollback",
      environment,
      title,
      source,
      reason,
    });
    if (plan.isFirstEnvironment) await setPublished(tx, release, moves, { areNewVersions: false });
    const manifests = await serve(tx, environment, release, moves);
    const details = { release, environment, manifests, source, reason, owners };
    await recordAudit(tx, actor, {
      action: "release.rolled-back",
      subject: `release:${release}`,
      summary: `${title} in ${environment}, as release ${release}: ${reason}`,
      details,
    });
    await enqueueWebhook(tx, "release.rolled-back", { ...details, title, actor: actor.email });
    return { release, environment, manifests };
  }, BULK_WRITE);
}
