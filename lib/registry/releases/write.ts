import type { Queryable, Transaction } from "../../db/database.ts";
import { announce, defineEvent } from "../../db/events.ts";
import type { Prisma } from "../../db/generated/client.ts";
import { manifestOf, subjectOfKey } from "../../engine/contract/subject.ts";
import { latestRelease } from "../store/published.ts";
import { readServed } from "../store/served.ts";

/** Without `manifests`, which would not fit in a notification, any may have changed. */
export const MANIFESTS_CHANGED = defineEvent<{ environment: string; manifests?: string[] }>(
  "manifests-changed",
);
const MOST_NAMES_ANNOUNCED = 50;

/** One subject going to a version, or out of service when that is null. */
export interface Move {
  key: string;
  version: string | null;
}

type NewRelease = Pick<Prisma.ReleaseCreateManyInput, "kind" | "environment" | "title"> &
  Partial<Prisma.ReleaseCreateManyInput>;

/** Everything in this file needs the release lock, which makes numbers rise in commit order. */
export async function createRelease(
  tx: Transaction,
  actor: { id: string },
  fields: NewRelease,
): Promise<number> {
  const number = (await latestRelease(tx)) + 1;
  await tx.release.createMany({
    data: {
      approverIds: [],
      publishedAlone: false,
      ...fields,
      number,
      actorId: actor.id,
      createdAt: new Date(),
    },
  });
  return number;
}

function rowsOf(moves: readonly Move[]): (Move & { kind: string; manifest: string | null })[] {
  return moves.map(({ key, version }) => {
    const subject = subjectOfKey(key);
    return { key, version, kind: subject.kind, manifest: manifestOf(subject) ?? null };
  });
}

/** Sets what later changes start from. It must follow what the first environment serves. */
export async function setPublished(
  tx: Transaction,
  release: number,
  moves: readonly Move[],
  { areNewVersions }: { areNewVersions: boolean },
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Subject" (key, kind, manifest, version, "latestVersion", "changedIn")
    SELECT key, kind, manifest, version, coalesce(version, ''), ${release}::int
    FROM json_populate_recordset(NULL::"Subject", ${JSON.stringify(rowsOf(moves))}::json)
    ON CONFLICT (key) DO UPDATE SET
      version = excluded.version,
      "changedIn" = excluded."changedIn",
      "latestVersion" = CASE WHEN ${areNewVersions}::boolean AND excluded.version IS NOT NULL
        THEN excluded.version ELSE "Subject"."latestVersion" END`;
}

/** The toolsets in an environment that hold any of these tools, or a tool of these servers. */
export async function toolsetsHolding(
  db: Queryable,
  environment: string,
  keys: readonly string[],
): Promise<string[]> {
  const toolsets = [...(await readServed(db, environment, { kind: "toolset" })).values()];
  if (toolsets.length === 0) return [];
  const rows = await db.$queryRaw<{ key: string }[]>`
    SELECT DISTINCT key
    FROM unnest(${toolsets.map(({ key }) => key)}::text[], ${toolsets.map(({ version }) => version)}::text[])
      AS served (key, version)
    JOIN "Pin" USING (key, version) WHERE target = ANY(${keys}::text[]) ORDER BY key`;
  return rows.map(({ key }) => subjectOfKey(key).name);
}

/** Puts versions in service in one environment, and returns the manifests that this changes. */
export async function serve(
  tx: Transaction,
  environment: string,
  release: number,
  moves: readonly Move[],
): Promise<string[]> {
  const placements = rowsOf(moves).filter(({ manifest }) => manifest !== null);
  await tx.$executeRaw`
    INSERT INTO "Placement" (environment, release, key, kind, manifest, version)
    SELECT ${environment}::text, ${release}::int, key, kind, manifest, version
    FROM json_populate_recordset(NULL::"Placement", ${JSON.stringify(placements)}::json)`;

  const direct = new Set(placements.map(({ manifest }) => manifest as string));
  const followers = await toolsetsHolding(
    tx,
    environment,
    placements.map(({ key }) => key),
  );
  const manifests = [...new Set([...direct, ...followers])].sort();
  await tx.releasedManifest.createMany({
    data: manifests.map((name) => ({ environment, name, release, isDirect: direct.has(name) })),
  });
  announce(tx, MANIFESTS_CHANGED, {
    environment,
    manifests: manifests.length > MOST_NAMES_ANNOUNCED ? undefined : manifests,
  });
  return manifests;
}

export async function manifestsChangedBy(db: Queryable, release: number): Promise<string[]> {
  const rows = await db.releasedManifest.findMany({ where: { release } });
  return rows.map(({ name }) => name).sort();
}
