import type { ServedRelease } from "../../api/operations/registry-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import { Prisma } from "../../db/generated/client.ts";
import type { SubjectKind } from "../../engine/contract/subject.ts";
import type { VersionName } from "./versions.ts";

export interface ServedVersion extends VersionName {
  manifest: string;
}

interface Selection {
  manifests?: readonly string[];
  keys?: readonly string[];
  kind?: SubjectKind;
  /** By default, now. */
  atRelease?: number;
}

/** What an environment serves, or served, by key. */
export async function readServed(
  db: Queryable,
  environment: string,
  { manifests, keys, kind, atRelease }: Selection,
): Promise<Map<string, ServedVersion>> {
  const conditions = [Prisma.sql`environment = ${environment}`];
  if (manifests) conditions.push(Prisma.sql`manifest = ANY(${manifests}::text[])`);
  if (keys) conditions.push(Prisma.sql`key = ANY(${keys}::text[])`);
  if (kind) conditions.push(Prisma.sql`kind = ${kind}`);
  if (atRelease !== undefined) conditions.push(Prisma.sql`release <= ${atRelease}`);
  const rows = await db.$queryRaw<ServedVersion[]>`
    SELECT key, manifest, version FROM (
      SELECT DISTINCT ON (key) key, manifest, version FROM "Placement"
      WHERE ${Prisma.join(conditions, " AND ")} ORDER BY key, release DESC
    ) newest
    WHERE version IS NOT NULL
    ORDER BY (SELECT id FROM "Subject" WHERE "Subject".key = newest.key)`;
  return new Map(rows.map((row) => [row.key, row]));
}

/** The last release, up to the one given, that changed a manifest. */
export async function manifestRelease(
  db: Queryable,
  { name, environment, upTo }: { name: string; environment: string; upTo?: number },
): Promise<number | undefined> {
  const newest = await db.releasedManifest.findFirst({
    where: { name, environment, release: { lte: upTo } },
    orderBy: { release: "desc" },
  });
  return newest?.release;
}

/** Gives, for each of these servers or toolsets, the release that each environment serves. */
export async function readServedReleases(
  db: Queryable,
  names: readonly string[],
  environments: readonly string[],
): Promise<(name: string) => ServedRelease[]> {
  const rows = await db.$queryRaw<
    { name: string; environment: string; release: number; at: Date }[]
  >`
    SELECT wanted.name, place.environment, number AS release, "createdAt" AS at
    FROM unnest(${names}::text[]) AS wanted (name)
      CROSS JOIN unnest(${environments}::text[]) AS place (environment)
      JOIN "Release" ON number = (
        SELECT max(release) FROM "ReleasedManifest"
        WHERE name = wanted.name AND environment = place.environment
      )`;
  const newest = new Map(rows.map((row) => [`${row.environment}/${row.name}`, row]));
  return (name) =>
    environments.map((environment) => {
      const row = newest.get(`${environment}/${name}`);
      return {
        environment,
        release: row?.release ?? null,
        releasedAt: row?.at.toISOString() ?? null,
      };
    });
}
