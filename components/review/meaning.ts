import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import {
  type Change,
  mayBreak,
  type Severity,
  VERDICTS,
  type Verdict,
} from "@/lib/engine/diff/types";
import { addTo } from "@/lib/engine/json/buckets";
import { countOf, listOf } from "@/lib/engine/text/phrases";

export interface ItemChange {
  item: ChangeItem;
  change: Change;
}

/** One row of the summary: one edit, with what it does to each item that it reaches. */
export interface Meaning {
  id: string;
  severity: Severity;
  sentence: string;
  /** Worst first. */
  effects: ItemChange[];
}

const rankOf = (severity: Severity): number => VERDICTS.indexOf(severity);
const comesOrGoes = ({ action }: ChangeItem): boolean => action === "added" || action === "removed";
const isEditedType = ({ item, change }: ItemChange): boolean =>
  item.kind === "type" && !change.sharedType;

/** The same for changes that are one edit to a shared type, or one edit repeated in many tools. */
function causeOf({ item, change }: ItemChange): string {
  const { id, severity, side, sharedType, pointer, message } = change;
  if (comesOrGoes(item)) return JSON.stringify([id, severity, item.kind, item.action]);
  if (sharedType) return JSON.stringify([sharedType.name, sharedType.pointer]);
  if (item.kind === "type") return JSON.stringify([item.name, pointer]);
  return JSON.stringify([id, severity, side, item.kind, message]);
}

function meaningOf(id: string, alike: ItemChange[]): Meaning {
  const sorted = alike.toSorted(
    (left, right) => rankOf(right.change.severity) - rankOf(left.change.severity),
  );
  const worst = sorted[0] as ItemChange;
  const typeEdits = new Set(alike.filter(isEditedType).map(({ change }) => change.message));
  const onTools = sorted.filter(({ item }) => item.kind === "tool");

  let sentence = [...typeEdits].join(" ") || worst.change.message;
  if (alike.length > 1 && comesOrGoes(worst.item)) {
    sentence = `${countItems(alike.map(({ item }) => item))} are ${worst.item.action}.`;
  }
  // Tools are what agents call. The types between the edit and them would only repeat it.
  return {
    id,
    severity: worst.change.severity,
    sentence,
    effects: onTools.length > 0 ? onTools : sorted,
  };
}

/** Worst first. */
export function meaningsOf(items: ChangeItem[]): Meaning[] {
  const groups = new Map<string, ItemChange[]>();
  for (const item of items) {
    for (const change of item.changes) addTo(groups, causeOf({ item, change }), { item, change });
  }
  return [...groups]
    .map(([id, alike]) => meaningOf(id, alike))
    .sort((left, right) => rankOf(right.severity) - rankOf(left.severity));
}

const NOUNS: Record<ChangeItem["kind"], [singular: string, plural?: string]> = {
  tool: ["tool"],
  type: ["shared type"],
  toolset: ["toolset"],
  server: ["server"],
  "type-owners": ["list of owners", "lists of owners"],
};

/** "3 tools and 1 shared type". */
function countItems(items: ChangeItem[]): string {
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const { size } = new Set(items.filter((item) => item.kind === kind).map(({ key }) => key));
    return size > 0 ? [countOf(size, ...noun)] : [];
  });
  return listOf(counts);
}

/** "Breaks 3 of 4 tools", since an edit may leave some of those that it reaches unharmed. */
export function reachOf({ severity, effects }: Meaning): string {
  const all = countItems(effects.map(({ item }) => item));
  if (!mayBreak(severity)) {
    // The sentence has counted these already.
    const names = effects.filter(({ item }) => comesOrGoes(item)).map(({ item }) => item.name);
    return names.length > 0 ? listOf([...new Set(names)], "and", 3) : `In ${all}`;
  }
  const hit = effects.filter(({ change }) => change.severity === severity).map(({ item }) => item);
  const share = countItems(hit) === all ? "" : `${new Set(hit.map(({ key }) => key)).size} of `;
  return `${severity === "breaking" ? "Breaks" : "May break"} ${share}${all}`;
}

function isOnlyRespelled({ changes, changeCount }: ChangeItem): boolean {
  return changes.filter(({ id }) => id === "schema-respelled").length === changeCount;
}

/** The whole request in one line. */
export function headlineOf(verdict: Verdict, items: ChangeItem[]): string {
  const worst = items.filter((item) => item.verdict === verdict);
  const tools = worst.filter(({ kind }) => kind === "tool");
  const counted = countItems(tools.length > 0 ? tools : worst);
  if (verdict === "breaking") return `This breaks ${counted}.`;
  if (verdict === "unknown") return `This could not be proved safe for ${counted}.`;
  if (verdict === "review")
    return `No call breaks, but a person should judge the change to ${counted}.`;
  if (verdict === "same") return "Proved the same: callers are unaffected.";

  const published = items.filter(({ kind, action }) => kind === "tool" && action !== "added");
  if (published.length > 0 && published.every(isOnlyRespelled)) {
    return `Proved the same for ${countItems(published)}: callers are unaffected.`;
  }
  return items.every(({ action }) => action === "added")
    ? "All of this is new, so no caller is affected."
    : "Proved safe for today's callers.";
}
