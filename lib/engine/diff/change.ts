import { diffWordsWithSpace } from "diff";
import { excerptOf, shorten } from "../text/phrases.ts";
import type { ChangeId } from "./catalogue.ts";
import {
  type Change,
  type ContractDiff,
  rankOf,
  type Severity,
  type WordRun,
  worstVerdict,
} from "./types.ts";

export type Version = "before" | "after";
export type Both<Value> = Record<Version, Value>;

export function mapBoth<Value, Result>(
  both: Both<Value>,
  map: (value: Value, version: Version) => Result,
): Both<Result> {
  return { before: map(both.before, "before"), after: map(both.after, "after") };
}

export function otherThan(version: Version): Version {
  return version === "before" ? "after" : "before";
}

/** A name as a sentence writes it. */
export function code(name: string): string {
  return `\`${shorten(name, 160).replaceAll("`", "'")}\``;
}

/** A change to the value at one pointer, which either version may lack. */
export function changeAt(
  pointer: string,
  values: Both<unknown>,
  id: ChangeId,
  severity: Severity,
  message: string,
): Change {
  const change: Change = { id, severity, message, pointer };
  if (values.before !== undefined) change.beforePointer = pointer;
  if (values.after !== undefined) change.afterPointer = pointer;
  return change;
}

/** Ends a sentence whose subject is a setting: "changed from 1 to 2." */
export function howValueChanged({ before, after }: Both<unknown>): string {
  if (before === undefined) return `is now ${excerptOf(after)}.`;
  if (after === undefined) return `was ${excerptOf(before)}, and is no longer set.`;
  const [was, is] = [excerptOf(before), excerptOf(after)];
  return was === is ? "changed." : `changed from ${was} to ${is}.`;
}

/** Ends a sentence whose subject is a text, which the word diff then shows. */
export function howTextChanged({ before, after }: Both<unknown>): string {
  if (before === undefined) return "is new.";
  return after === undefined ? "was removed." : "changed.";
}

/** Past this many edited words the texts are shown whole, which bounds the work. */
const MOST_WORD_EDITS = 400;

export function wordRunsOf(values: Both<unknown>): WordRun[] {
  const { before, after } = mapBoth(values, (value) =>
    typeof value === "string" ? value : (JSON.stringify(value, null, 1) ?? ""),
  );
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ];
  const runs = parts.map(({ added, removed, value }): WordRun => {
    if (added) return { kind: "added", text: value };
    return { kind: removed ? "removed" : "same", text: value };
  });
  return joinRewrittenPhrases(runs.filter(({ text }) => text !== ""));
}

/** A rewritten phrase keeps only its spaces, and reads better as one removal and one addition. */
function joinRewrittenPhrases(runs: WordRun[]): WordRun[] {
  const joined: WordRun[] = [];
  const pending = { removed: "", added: "" };
  const flush = (): void => {
    for (const kind of ["removed", "added"] as const) {
      if (pending[kind] !== "") joined.push({ kind, text: pending[kind] });
      pending[kind] = "";
    }
  };
  for (const [index, run] of runs.entries()) {
    const isGap = run.text === " " && index > 0 && index < runs.length - 1;
    if (run.kind !== "same") {
      pending[run.kind] += run.text;
    } else if (isGap) {
      pending.removed += run.text;
      pending.added += run.text;
    } else {
      flush();
      joined.push(run);
    }
  }
  flush();
  return joined;
}

export function diffOf(changes: Change[]): ContractDiff {
  return {
    verdict: worstVerdict(changes.map(({ severity }) => severity)),
    changes: changes.toSorted((left, right) => rankOf(right.severity) - rankOf(left.severity)),
  };
}
