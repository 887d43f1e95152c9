import type { Queryable } from "../../db/database.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { ownersKeyOf } from "../policy/owners.ts";
import { readDependentKeys, readPublishedIdentities } from "../store/published.ts";
import { pinnedVersions, readVersions, type VersionName } from "../store/versions.ts";
import type { PlannedMove } from "./moves.ts";

interface TypeMoves {
  moves: PlannedMove[];
  warnings: string[];
}

/** Takes a change request's types back, if nothing that stays has come to rely on them. */
async function undoTypes(
  db: Queryable,
  change: number,
  restored: readonly PlannedMove[],
): Promise<PlannedMove[]> {
  const items = await db.changeItem.findMany({
    where: { change, kind: "type" },
    select: { key: true, version: true, beforeVersion: true },
  });
  const keys = items.map(({ key }) => key);
  const current = await readPublishedIdentities(db, { keys });
  const moving = new Set([...keys, ...restored.map(({ key }) => key)]);
  const isFree =
    items.every(({ key, version }) => (current.get(key)?.version ?? null) === version) &&
    (await readDependentKeys(db, keys)).every((key) => moving.has(key));
  return isFree
    ? items.map(({ key, version, beforeVersion }) => ({
        key,
        from: version,
        version: beforeVersion,
      }))
    : [];
}

/** A type that goes takes its owners along, and one that comes back has those it had when it went. */
async function followWithOwners(
  db: Queryable,
  typeMoves: readonly PlannedMove[],
): Promise<PlannedMove[]> {
  const ownersKeyFor = ({ key }: PlannedMove): string => ownersKeyOf(subjectOfKey(key)) as string;
  const keys = typeMoves.flatMap((move) => [move.key, ownersKeyFor(move)]);
  const rows = await db.subject.findMany({ where: { key: { in: keys } } });
  const subjects = new Map(rows.map((row) => [row.key, row]));

  return typeMoves.flatMap((move): PlannedMove[] => {
    const owners = subjects.get(ownersKeyFor(move));
    if (!owners) return [];
    const { key, version, latestVersion, changedIn } = owners;
    if (version !== null)
      return move.version === null ? [{ key, from: version, version: null }] : [];
    const wentWithIt = move.from === null && changedIn === subjects.get(move.key)?.changedIn;
    return wentWithIt ? [{ key, from: null, version: latestVersion }] : [];
  });
}

/**
 * What a rollback in the first environment does to the shared types. Restored tools keep their own
 * pins in any case; this is about what the next change starts from.
 */
export async function planTypeMoves(
  db: Queryable,
  restored: readonly PlannedMove[],
  undoneChange: number | null,
): Promise<TypeMoves> {
  const moves = undoneChange === null ? [] : await undoTypes(db, undoneChange, restored);
  const versions = [...restored, ...moves].filter(
    ({ version }) => version !== null,
  ) as VersionName[];
  const pinned = pinnedVersions((await readVersions(db, versions)).values());
  const current = await readPublishedIdentities(db, { keys: pinned.map(({ key }) => key) });

  const stayNewer = new Set<string>();
  for (const { key, version } of pinned) {
    if (moves.some((move) => move.key === key)) continue;
    // A type in use always exists, so one that was deleted comes back with its users.
    if (!current.has(key)) moves.push({ key, from: null, version });
    else if (current.get(key)?.version !== version) stayNewer.add(subjectOfKey(key).name);
  }
  const warning = `The current version of ${listOf([...stayNewer])} stays. Restored tools keep the one that they were published with, until they are next changed.`;
  moves.push(...(await followWithOwners(db, moves)));
  return { moves, warnings: stayNewer.size > 0 ? [warning] : [] };
}
