import { describeSubject, subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { mergeJson } from "../../engine/json/merge.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { pinsOf, versionId } from "../store/versions.ts";
import { Candidate, refuse } from "./candidate.ts";
import type { CandidateEdit, CandidateInput } from "./input.ts";
import { checkValidity } from "./validity.ts";

/** Lays edits over what is published, draws in all that follows from them, and checks validity. */
export function resolveCandidate(input: CandidateInput): Candidate {
  const candidate = new Candidate(input);
  const renames = input.edits.filter((edit) => edit.targetKey !== edit.key);
  for (const edit of input.edits) applyEdit(candidate, edit);
  for (const edit of renames) addUnderNewName(candidate, edit);
  followServers(candidate);
  dropOwnersOfDeletedTypes(candidate);
  addDependents(candidate);
  checkValidity(candidate);
  return candidate;
}

function parsed(text: string | undefined): JsonValue | undefined {
  return text === undefined ? undefined : JSON.parse(text);
}

function applyEdit(candidate: Candidate, edit: CandidateEdit): void {
  const { key, baseVersion } = edit;
  if (edit.syntaxError !== null) {
    refuse(candidate.add(key, candidate.before(key) ?? {}), edit.syntaxError);
    return;
  }
  const isRename = edit.targetKey !== key;
  if (isRename && baseVersion === null) return;

  const proposed = isRename ? undefined : (edit.document ?? undefined);
  const current = candidate.published(key)?.document;
  const original =
    baseVersion === null
      ? undefined
      : candidate.input.versions.get(versionId({ key, version: baseVersion }))?.document;
  if (proposed === current || proposed === original) return;
  if (original === current) {
    candidate.add(key, parsed(proposed));
    return;
  }

  const { value, conflicts } = mergeJson(parsed(original), parsed(proposed), parsed(current));
  const moved = { originalVersion: baseVersion };
  if (conflicts.length > 0) candidate.add(key, parsed(proposed), { moved, conflicts });
  else if (JSON.stringify(value) !== current) candidate.add(key, value, { moved });
}

function addUnderNewName(candidate: Candidate, { targetKey, document }: CandidateEdit): void {
  const isTaken = candidate.after(targetKey) !== undefined;
  const entry = candidate.add(targetKey, parsed(document ?? undefined));
  if (isTaken) refuse(entry, `${describeSubject(entry)} already exists.`, "/name");
}

/** A tool brings its server into being, and a deleted server takes its tools along. */
function followServers(candidate: Candidate): void {
  for (const tool of candidate.ofKind("tool")) {
    const key = subjectKey({ kind: "server", name: tool.server ?? "" });
    if (tool.after === undefined || candidate.after(key) !== undefined) continue;
    if (candidate.entries.has(key))
      refuse(tool, `This request deletes its server, ${tool.server}.`);
    else candidate.add(key, {});
  }
  for (const key of candidate.input.dependents) {
    const { kind, server = "" } = subjectOfKey(key);
    if (kind !== "tool" || candidate.entries.has(key)) continue;
    const entry = candidate.entries.get(subjectKey({ kind: "server", name: server }));
    if (entry && entry.after === undefined) candidate.add(key, undefined);
  }
}

function dropOwnersOfDeletedTypes(candidate: Candidate): void {
  for (const { name, after } of candidate.ofKind("type")) {
    const key = subjectKey({ kind: "type-owners", name });
    if (after === undefined && candidate.after(key) !== undefined) candidate.add(key, undefined);
  }
}

function addDependents(candidate: Candidate): void {
  const changedTypes = new Set(candidate.ofKind("type").map(({ key }) => key));
  for (const key of candidate.input.dependents) {
    if (candidate.entries.has(key)) continue;
    if (pinsOf(candidate.published(key)).some(({ target }) => changedTypes.has(target))) {
      candidate.add(key, candidate.before(key), { isOnlyAffected: true });
    }
  }
}
