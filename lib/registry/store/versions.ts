import type { Queryable } from "../../db/database.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import type { SharedDefinitions } from "../../engine/contract/types.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import type { Schema } from "../../engine/schema/types.ts";

/** Something that a version uses: a type, or a toolset's member or that member's server. */
export interface Pin {
  target: string;
  /** Null for what a toolset uses, since a toolset follows its members. */
  version: string | null;
  isDirect: boolean;
  sides: ("input" | "output")[];
}

export interface VersionName {
  key: string;
  version: string;
}

/** The documents stay text until something needs them, which is mostly in a worker. */
export interface StoredVersion extends VersionName {
  document: string;
  digest: string;
  baseline: string;
  pins: string;
  release: number;
}

export function versionId({ key, version }: VersionName): string {
  return `${key}@${version}`;
}

export function pinsOf(stored: { pins: string } | undefined): Pin[] {
  return stored ? JSON.parse(stored.pins) : [];
}

/** The type versions that these versions pin, each once. */
export function pinnedVersions(users: Iterable<{ pins: string }>): VersionName[] {
  const names = new Map<string, VersionName>();
  for (const pins of new Set(Array.from(users, (user) => user.pins))) {
    for (const { target: key, version } of pinsOf({ pins })) {
      if (version !== null) names.set(versionId({ key, version }), { key, version });
    }
  }
  return [...names.values()];
}

export async function readVersions(
  db: Queryable,
  names: readonly VersionName[],
): Promise<Map<string, StoredVersion>> {
  if (names.length === 0) return new Map();
  const rows = await db.$queryRaw<StoredVersion[]>`
    SELECT key, version, document, digest, baseline, pins, release
    FROM unnest(${names.map(({ key }) => key)}::text[], ${names.map(({ version }) => version)}::text[])
      AS wanted (key, version)
    JOIN "Version" USING (key, version)`;
  return new Map(rows.map((row) => [versionId(row), row]));
}

export async function readVersion(
  db: Queryable,
  key: string,
  version: string | null | undefined,
): Promise<StoredVersion | undefined> {
  if (!version) return undefined;
  return (await readVersions(db, [{ key, version }])).get(versionId({ key, version }));
}

export type SharedDocument = { $defs: SharedDefinitions };

export function sharedDocumentOf(
  types: Iterable<{ key: string; document: string }>,
): SharedDocument {
  const entries = Array.from(types, ({ key, document }) => [
    subjectOfKey(key).name,
    JSON.parse(document),
  ]);
  return { $defs: Object.fromEntries(entries) };
}

/**
 * Gives each version the `shared.json` that it was published against. Versions with the same pins
 * get the same object, so whatever the engine remembers about it is reused.
 */
export function createPinResolver(
  types: ReadonlyMap<string, StoredVersion>,
): (user: { pins: string }) => SharedDocument {
  const resolved = new Map<string, SharedDocument>();
  return (user) => {
    let shared = resolved.get(user.pins);
    if (!shared) {
      shared = sharedDocumentOf(
        pinnedVersions([user]).flatMap((name) => types.get(versionId(name)) ?? []),
      );
      resolved.set(user.pins, shared);
    }
    return shared;
  };
}

/** A type's pins name only other types, but it is read, and compared, along with them. */
export function withOwnType(
  pinned: SharedDocument,
  key: string,
  document: unknown,
): SharedDocument {
  const { kind, name } = subjectOfKey(key);
  return kind === "type" ? { $defs: { [name]: document as Schema, ...pinned.$defs } } : pinned;
}

/** A version's document, with the types that it was published against. */
export async function readWithTypes(
  db: Queryable,
  version: StoredVersion | undefined,
): Promise<{ document: JsonValue; shared: SharedDocument }> {
  if (!version) return { document: null, shared: { $defs: {} } };
  const document = JSON.parse(version.document);
  const pinned = sharedDocumentOf((await readVersions(db, pinnedVersions([version]))).values());
  return { document, shared: withOwnType(pinned, version.key, document) };
}

/** These versions, and the versions of the types that they pin. */
export async function readVersionsWithTypes(
  db: Queryable,
  names: readonly VersionName[],
): Promise<Map<string, StoredVersion>> {
  const versions = await readVersions(db, names);
  return new Map([...versions, ...(await readVersions(db, pinnedVersions(versions.values())))]);
}
