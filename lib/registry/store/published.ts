import type { Queryable } from "../../db/database.ts";
import { Prisma } from "../../db/generated/client.ts";
import { type SubjectKind, subjectKey } from "../../engine/contract/subject.ts";
import type { ServerSettings } from "../../engine/contract/types.ts";
import type { StoredVersion } from "./versions.ts";

/** Held by whatever makes a release, and by whatever must see none made while it reads. */
export const RELEASE_LOCK = "releases";

/** For a transaction that may write a row for each of 20,000 edits, or wait for one that does. */
export const BULK_WRITE = { timeoutMs: 600_000 };

export interface PublishedVersion extends StoredVersion {
  findings: string | null;
}

interface Selection {
  keys?: readonly string[];
  kinds?: readonly SubjectKind[];
  /** Servers or toolsets: their settings or definition, and their tools. */
  manifests?: readonly string[];
}

function selectsNothing({ keys, manifests }: Selection): boolean {
  return keys?.length === 0 || manifests?.length === 0;
}

function conditionOf({ keys, kinds, manifests }: Selection): Prisma.Sql {
  const conditions = [Prisma.sql`subject.version IS NOT NULL`];
  if (keys) conditions.push(Prisma.sql`subject.key = ANY(${keys}::text[])`);
  if (kinds) conditions.push(Prisma.sql`subject.kind = ANY(${kinds}::text[])`);
  if (manifests) conditions.push(Prisma.sql`subject.manifest = ANY(${manifests}::text[])`);
  return Prisma.join(conditions, " AND ");
}

/** The current version of everything that meets all the conditions given, in manifest order. */
export async function readPublished(
  db: Queryable,
  selection: Selection,
): Promise<Map<string, PublishedVersion>> {
  if (selectsNothing(selection)) return new Map();
  const rows = await db.$queryRaw<PublishedVersion[]>`
    SELECT key, version, document, digest, baseline, pins, release, findings
    FROM "Subject" subject JOIN "Version" USING (key, version)
    WHERE ${conditionOf(selection)} ORDER BY subject.id`;
  return new Map(rows.map((row) => [row.key, row]));
}

export interface PublishedIdentity {
  key: string;
  version: string;
  baseline: string;
}

/** The same without the documents. */
export async function readPublishedIdentities(
  db: Queryable,
  selection: Selection,
): Promise<Map<string, PublishedIdentity>> {
  if (selectsNothing(selection)) return new Map();
  const rows = await db.$queryRaw<PublishedIdentity[]>`
    SELECT key, version, baseline FROM "Subject" subject JOIN "Version" USING (key, version)
    WHERE ${conditionOf(selection)} ORDER BY subject.id`;
  return new Map(rows.map((row) => [row.key, row]));
}

export async function readOnePublished(
  db: Queryable,
  key: string,
): Promise<PublishedVersion | undefined> {
  return (await readPublished(db, { keys: [key] })).get(key);
}

export async function readServerSettings(db: Queryable, name: string): Promise<ServerSettings> {
  const published = await readOnePublished(db, subjectKey({ kind: "server", name }));
  return published ? JSON.parse(published.document) : {};
}

/** The keys of all that is published and uses any of these, directly or not. */
export async function readDependentKeys(
  db: Queryable,
  targets: readonly string[],
): Promise<string[]> {
  if (targets.length === 0) return [];
  const rows = await db.$queryRaw<{ key: string }[]>`
    SELECT DISTINCT key FROM "Pin" JOIN "Subject" USING (key, version)
    WHERE target = ANY(${targets}::text[])`;
  return rows.map(({ key }) => key);
}

/** Zero before the first. */
export async function latestRelease(db: Queryable): Promise<number> {
  const [row] = await db.$queryRaw<{ number: number | null }[]>`
    SELECT max(number) AS number FROM "Release"`;
  return row?.number ?? 0;
}
