import { toolsetDefinition } from "../../api/operations/registry-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import { manifestOf, subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { readDependentKeys, readPublished, readPublishedIdentities } from "../store/published.ts";
import {
  pinnedVersions,
  pinsOf,
  readVersions,
  type StoredVersion,
  versionId,
} from "../store/versions.ts";
import type { CandidateEdit, CandidateInput } from "./input.ts";
import { memberKeysOf } from "./uses.ts";

/** Keeps the cost of a small change flat in a very large server. */
const MOST_NEIGHBOURS = 1000;

/** Where a later release can add to what these edits affect. */
export function reachOf(edits: readonly CandidateEdit[]): {
  targets: string[];
  deletedServers: string[];
} {
  const isGone = ({ key, targetKey, document, syntaxError }: CandidateEdit): boolean =>
    targetKey !== key || (document === null && syntaxError === null);
  const gone = edits.filter(isGone).map(({ key }) => key);
  const types = edits.map(({ key }) => key).filter((key) => subjectOfKey(key).kind === "type");
  return {
    targets: [...new Set([...gone, ...types])],
    deletedServers: gone
      .map(subjectOfKey)
      .flatMap(({ kind, name }) => (kind === "server" ? name : [])),
  };
}

/** Reads what is needed to resolve these edits. Its size follows them, not the registry. */
export async function loadCandidate(
  db: Queryable,
  edits: CandidateEdit[],
): Promise<CandidateInput> {
  const { targets, deletedServers } = reachOf(edits);
  const doomed = await readPublishedIdentities(db, { manifests: deletedServers, kinds: ["tool"] });
  const dependents = [...(await readDependentKeys(db, targets)), ...doomed.keys()];
  const keys = withNamespace([...edits.flatMap(keysNamedBy), ...dependents]);

  const published = await readPublished(db, { kinds: ["type", "type-owners"] });
  for (const [key, version] of await readPublished(db, { keys })) published.set(key, version);
  // A merge may bring in members that only the published toolset names.
  const members = edits.flatMap(({ key }) =>
    subjectOfKey(key).kind === "toolset" ? pinsOf(published.get(key)).map((pin) => pin.target) : [],
  );
  for (const [key, version] of await readPublished(db, { keys: members }))
    published.set(key, version);

  const history = await db.$queryRaw<{ key: string; changedIn: number; latestVersion: string }[]>`
    SELECT key, "changedIn", "latestVersion" FROM "Subject" WHERE key = ANY(${keys}::text[])`;
  return {
    edits,
    published,
    history: new Map(history.map((row) => [row.key, row])),
    versions: await loadVersions(db, edits, published),
    dependents,
    neighbours: new Map(),
    lintSeverities: {},
  };
}

/** The same, with what lint needs too. */
export async function loadCandidateForChecks(
  db: Queryable,
  edits: CandidateEdit[],
  lintSeverities: CandidateInput["lintSeverities"],
): Promise<CandidateInput> {
  const input = await loadCandidate(db, edits);
  const keys = [...edits.map(({ key }) => key), ...input.dependents];
  const servers = [...new Set(keys.flatMap((key) => subjectOfKey(key).server ?? []))];
  const rows = await db.$queryRaw<{ server: string; key: string; document: string }[]>`
    SELECT server, key,
      (SELECT document FROM "Version" WHERE key = tool.key AND version = tool.version)
    FROM unnest(${servers}::text[]) AS server, LATERAL (
      SELECT key, version FROM "Subject"
      WHERE manifest = server AND kind = 'tool' AND version IS NOT NULL
      ORDER BY id LIMIT ${MOST_NEIGHBOURS}
    ) tool`;
  return { ...input, neighbours: bucketsOf(rows, (row) => row.server), lintSeverities };
}

function keysNamedBy({ key, targetKey, document }: CandidateEdit): string[] {
  if (subjectOfKey(key).kind !== "toolset" || document === null) return [key, targetKey];
  const { data: toolset } = toolsetDefinition.safeParse(JSON.parse(document));
  return [key, ...(toolset ? memberKeysOf(toolset) : [])];
}

/** Adds each key's server, the toolset that could take its name, and each type's owners. */
function withNamespace(keys: string[]): string[] {
  const related = keys.flatMap((key) => {
    const subject = subjectOfKey(key);
    const name = manifestOf(subject);
    if (name === undefined) return subjectKey({ kind: "type-owners", name: subject.name });
    return [subjectKey({ kind: "server", name }), subjectKey({ kind: "toolset", name })];
  });
  return [...new Set([...keys, ...related])];
}

async function loadVersions(
  db: Queryable,
  edits: readonly CandidateEdit[],
  published: ReadonlyMap<string, StoredVersion>,
): Promise<Map<string, StoredVersion>> {
  const current = new Map(Array.from(published.values(), (row) => [versionId(row), row]));
  const bases = edits.flatMap(({ key, baseVersion }) =>
    baseVersion === null ? [] : [{ key, version: baseVersion }],
  );
  const older = [...bases, ...pinnedVersions(published.values())].filter(
    (name) => !current.has(versionId(name)),
  );
  return new Map([...current, ...(await readVersions(db, older))]);
}
