import type { Contract } from "../../engine/contract/types.ts";
import { withoutBreaks } from "../../engine/diff/shared-type.ts";
import { diffToolLists } from "../../engine/diff/tool-lists.ts";
import { type ContractDiff, mayBreak } from "../../engine/diff/types.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { bundleContract } from "../../engine/shared/bundle.ts";
import { versionAfter } from "../policy/versioning.ts";
import { type SharedDocument, withOwnType } from "../store/versions.ts";
import { type Candidate, type Entry, isValid } from "./candidate.ts";
import { compareDocuments } from "./compare.ts";
import { type Use, usesOf } from "./uses.ts";

export interface Judgement {
  diff: ContractDiff;
  /** Null for a deletion. */
  nextVersion: string | null;
  uses: Use[];
}

const UNREADABLE: ContractDiff = { verdict: "unknown", changes: [] };

/** Compares every entry with what is published, and so finds its next version. */
export function judgeEntries(candidate: Candidate): Map<string, Judgement> {
  const judgements = new Map<string, Judgement>();
  for (const entry of candidate.entries.values()) {
    const diff = isValid(entry) ? diffOf(candidate, entry) : UNREADABLE;
    const history = {
      current: entry.published?.version,
      highest: candidate.input.history.get(entry.key)?.latestVersion,
    };
    judgements.set(entry.key, {
      diff,
      nextVersion: entry.after === undefined ? null : versionAfter(history, diff.verdict),
      uses: isValid(entry) || entry.kind !== "toolset" ? usesOf(candidate, entry) : [],
    });
  }
  spotRenames(candidate, judgements);
  judgeTypesByTheirUsers(candidate, judgements);
  return judgements;
}

export function sharedBefore(candidate: Candidate, entry: Entry): SharedDocument {
  if (!entry.published) return { $defs: {} };
  return withOwnType(candidate.pinnedTypesOf(entry.published), entry.key, entry.before);
}

function diffOf(candidate: Candidate, entry: Entry): ContractDiff {
  return compareDocuments(
    entry,
    { document: entry.before, shared: sharedBefore(candidate, entry) },
    { document: entry.after, shared: candidate.shared },
    candidate.contextOf(entry.server).server,
  );
}

/** A removed tool that looks like an added one says so, with what else differs. */
function spotRenames(candidate: Candidate, judgements: Map<string, Judgement>): void {
  const tools = candidate.ofKind("tool").filter(isValid);
  for (const [server, entries] of bucketsOf(tools, (entry) => entry.server)) {
    const removed = entries.filter(({ after }) => after === undefined);
    const added = entries.filter(({ before }) => before === undefined);
    if (removed.length === 0 || added.length === 0) continue;

    const before = removed.map((entry) =>
      bundleContract(entry.before as Contract, { shared: sharedBefore(candidate, entry) }),
    );
    const after = added.map((entry) => entry.after as Contract);
    for (const tool of diffToolLists(before, after, candidate.contextOf(server)).tools) {
      const entry = removed.find(({ name }) => name === tool.previousName);
      const judgement = entry && judgements.get(entry.key);
      if (judgement) judgement.diff = { verdict: tool.verdict, changes: tool.changes };
    }
  }
}

/**
 * A type has no callers of its own: widening one that only inputs use breaks nobody. Its version
 * follows its own diff, but it needs a breaking change's care only if it breaks a tool.
 */
function judgeTypesByTheirUsers(candidate: Candidate, judgements: Map<string, Judgement>): void {
  const breakingTypes = new Set<string>();
  for (const { key } of candidate.ofKind("tool")) {
    const judgement = judgements.get(key);
    if (!judgement || !mayBreak(judgement.diff.verdict)) continue;
    for (const { target } of judgement.uses) breakingTypes.add(target);
  }
  for (const entry of candidate.ofKind("type").filter(isValid)) {
    const judgement = judgements.get(entry.key);
    if (judgement && !breakingTypes.has(entry.key)) judgement.diff = withoutBreaks(judgement.diff);
  }
}
