import {
  type Edit,
  MOST_EDITS,
  type PruneScope,
  type PushedDigests,
  TOO_MANY_EDITS,
} from "../../api/operations/change-shapes.ts";
import { lookupName } from "../../api/operations/registry-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import {
  describeSubject,
  manifestOf,
  type Subject,
  subjectKey,
  subjectOfKey,
} from "../../engine/contract/subject.ts";
import { digestOf, digestOfText } from "../../engine/json/digest.ts";
import { JsonSyntaxError, parseJson } from "../../engine/json/parse.ts";
import { getOwn, isJsonObject, type JsonValue } from "../../engine/json/value.ts";
import type { CandidateEdit } from "../candidate/input.ts";
import { invalidAt } from "../errors.ts";
import { mapInSlices } from "../slices.ts";
import { type PublishedIdentity, readPublishedIdentities } from "../store/published.ts";

/** An edit as it is stored. */
export interface PreparedEdit extends CandidateEdit {
  text: string | null;
  /** Over the exact bytes of the document. Equal to the baseline of the version that it makes. */
  digest: string;
}

interface Proposal {
  edits: readonly Edit[];
  prune?: PruneScope;
  pushed?: PushedDigests;
}

export interface PreparedEdits {
  edits: PreparedEdit[];
  /** The keys of edits that are untouched since their baseline, while the registry has moved on. */
  behind: string[];
}

const DELETED = "deleted";

/** The order in which edits were written or saved does not count. */
export function candidateDigestOf(
  edits: readonly Pick<PreparedEdit, "key" | "digest" | "baseVersion">[],
): string {
  return digestOf(
    Object.fromEntries(edits.map(({ key, digest, baseVersion }) => [key, [digest, baseVersion]])),
  );
}

function keyOfEdit({ kind, server, name }: Subject, pointer = ""): string {
  if (kind === "tool" && server === undefined) {
    throw invalidAt(`${pointer}/server`, `The tool ${name} needs a server.`);
  }
  return subjectKey({ kind, server, name });
}

/** A tool is known by the name inside it, so changing that name renames it. */
function targetKeyOf(key: string, document: JsonValue | undefined): string {
  const subject = subjectOfKey(key);
  if (subject.kind !== "tool" || !isJsonObject(document)) return key;
  const { data: name } = lookupName.safeParse(document.name);
  return name === undefined ? key : subjectKey({ ...subject, name });
}

function readContent({ document, text }: Edit): { value?: JsonValue; syntaxError?: string } {
  if (text === undefined) return { value: document ?? undefined };
  try {
    return { value: parseJson(text) };
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    return { syntaxError: error.message };
  }
}

function toPrepared(edit: Edit, pointer: string): Omit<PreparedEdit, "baseVersion"> {
  const key = keyOfEdit(edit, pointer);
  if ((edit.document === undefined) === (edit.text === undefined)) {
    throw invalidAt(
      `${pointer}/document`,
      'Send either "document" or "text". A null document deletes.',
    );
  }
  const { value, syntaxError = null } = readContent(edit);
  const document = value === undefined ? null : JSON.stringify(value);
  const bytes = document ?? edit.text;
  return {
    key,
    targetKey: targetKeyOf(key, value),
    document,
    syntaxError,
    text: edit.text === undefined ? null : JSON.stringify(edit.text),
    digest: bytes === undefined ? DELETED : digestOfText(bytes),
  };
}

/**
 * The version that each edit started from. A baseline that was never published here, as from
 * another registry, counts as none: the edit then adds, or conflicts, and never overwrites.
 */
async function findBases(
  db: Queryable,
  edits: readonly { key: string; baseline?: string | null }[],
  published: ReadonlyMap<string, PublishedIdentity>,
): Promise<Map<string, PublishedIdentity>> {
  const bases = new Map<string, PublishedIdentity>();
  const older: { key: string; baseline: string }[] = [];
  for (const { key, baseline } of edits) {
    const current = published.get(key);
    if (current && (baseline === undefined || baseline === current.baseline))
      bases.set(key, current);
    else if (baseline) older.push({ key, baseline });
  }
  if (older.length === 0) return bases;
  const rows = await db.$queryRaw<PublishedIdentity[]>`
    SELECT key, version, baseline
    FROM unnest(${older.map(({ key }) => key)}::text[], ${older.map(({ baseline }) => baseline)}::text[])
      AS wanted (key, baseline)
    JOIN "Version" USING (key, baseline) ORDER BY release`;
  for (const row of rows) bases.set(row.key, row);
  return bases;
}

/** One edit, kept whether or not it changes anything. */
export async function prepareEdit(db: Queryable, edit: Edit): Promise<PreparedEdit> {
  const prepared = toPrepared(edit, "");
  const { key } = prepared;
  const published = await readPublishedIdentities(db, { keys: [key] });
  const bases = await findBases(db, [{ key, baseline: edit.baseline }], published);
  return { ...prepared, baseVersion: bases.get(key)?.version ?? null };
}

/** Many edits, with the deletions that pruning adds. Those that change nothing are dropped. */
export async function prepareEdits(
  db: Queryable,
  { edits: given, prune, pushed = {} }: Proposal,
  { keepsUnchanged = false } = {},
): Promise<PreparedEdits> {
  const all = [...given, ...(prune ? await deletionsFor(db, given, prune) : [])];
  const prepared = await mapInSlices(all, (edit, index) => ({
    edit: toPrepared(edit, `/edits/${index}`),
    baseline: edit.baseline,
  }));
  const keys = prepared.map(({ edit }) => edit.key);
  refuseRepeats(keys);
  const published = await readPublishedIdentities(db, { keys });
  const wanted = prepared.map(({ edit: { key, digest }, baseline }) => {
    // A folder's own published push is its baseline. A file that is as it was pulled is not taken
    // to undo that push: it may only be another branch's.
    const current = published.get(key)?.baseline;
    const followsOwnPush = digest !== baseline && current && pushed[key]?.includes(current);
    return { key, baseline: followsOwnPush && digest !== DELETED ? current : baseline };
  });
  const bases = await findBases(db, wanted, published);

  const result: PreparedEdits = { edits: [], behind: [] };
  for (const { edit } of prepared) {
    const base = bases.get(edit.key);
    const isAsPublished = edit.digest === (published.get(edit.key)?.baseline ?? DELETED);
    const isAsItBegan = edit.digest === (base?.baseline ?? DELETED);
    if (keepsUnchanged || !(isAsPublished || isAsItBegan)) {
      result.edits.push({ ...edit, baseVersion: base?.version ?? null });
    } else if (!isAsPublished) {
      result.behind.push(edit.key);
    }
  }
  assertFewEnough(result.edits);
  return result;
}

/** The API counts the edits that it is sent. Pruning, imports and single saves make more. */
export function assertFewEnough(edits: readonly unknown[]): void {
  if (edits.length > MOST_EDITS) throw invalidAt("/edits", TOO_MANY_EDITS);
}

function refuseRepeats(keys: readonly string[]): void {
  const seen = new Set<string>();
  keys.forEach((key, index) => {
    if (seen.has(key)) {
      const message = `There are two edits of ${describeSubject(subjectOfKey(key))}.`;
      throw invalidAt(`/edits/${index}`, message);
    }
    seen.add(key);
  });
}

async function deletionsFor(
  db: Queryable,
  edits: readonly Edit[],
  { servers, everything, baselines }: PruneScope,
): Promise<Edit[]> {
  const published = await readPublishedIdentities(
    db,
    everything
      ? { kinds: ["server", "tool", "type", "toolset"] }
      : { kinds: ["tool"], manifests: servers },
  );
  const kept = new Set(edits.map((edit) => keyOfEdit(edit)));
  const isDoomed = (key: string): boolean =>
    !kept.has(key) && (!baselines || Object.hasOwn(baselines, key));
  // A server takes its tools along, so it stays for as long as any of them does.
  const survivors = [...kept, ...[...published.keys()].filter((key) => !isDoomed(key))];
  const serversInUse = new Set([...servers, ...survivors.map((key) => subjectOfKey(key).server)]);

  return [...published.keys()].filter(isDoomed).flatMap((key) => {
    const subject = subjectOfKey(key);
    if (subject.kind === "server" && serversInUse.has(manifestOf(subject))) return [];
    return [{ ...subject, document: null, baseline: getOwn(baselines, key) }];
  });
}
