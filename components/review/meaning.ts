import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { type Change, VERDICTS, type Verdict } from "@/lib/engine/diff/types";
import { countOf, listOf } from "@/lib/engine/text/phrases";

export interface ItemChange {
  item: ChangeItem;
  change: Change;
}

/** One row of the summary: a change, or the same change made to many items. */
export type Meaning = [ItemChange, ...ItemChange[]];

/** Up to this many alike changes each keep a row, with their own witness one click away. */
const MOST_UNFOLDED = 3;

function likenessOf({ item, change }: ItemChange): string {
  const { id, severity, side, sharedType, message } = change;
  if (comesOrGoes(item)) return JSON.stringify([id, severity, item.kind, item.action]);
  return JSON.stringify([id, severity, side, item.kind, sharedType ?? message]);
}

function comesOrGoes({ action }: ChangeItem): boolean {
  return action === "added" || action === "removed";
}

/** Worst first. Within a severity, what was edited comes before what merely follows from it. */
export function meaningsOf(items: ChangeItem[]): Meaning[] {
  const groups = new Map<string, Meaning>();
  for (const item of items) {
    for (const change of item.changes) {
      const likeness = likenessOf({ item, change });
      if (groups.has(likeness)) groups.get(likeness)?.push({ item, change });
      else groups.set(likeness, [{ item, change }]);
    }
  }
  const rankOf = ([{ item, change }]: Meaning): number =>
    VERDICTS.indexOf(change.severity) * 2 + Number(item.action !== "affected");
  return [...groups.values()]
    .flatMap((group) =>
      group.length > MOST_UNFOLDED ? [group] : group.map((one): Meaning => [one]),
    )
    .sort((left, right) => rankOf(right) - rankOf(left));
}

const NOUNS: Record<ChangeItem["kind"], [singular: string, plural?: string]> = {
  tool: ["tool"],
  type: ["shared type"],
  toolset: ["toolset"],
  server: ["server"],
  "type-owners": ["list of owners", "lists of owners"],
};

/** "3 tools and 1 shared type". */
export function countItems(items: Pick<ChangeItem, "key" | "kind">[]): string {
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const { size } = new Set(items.filter((item) => item.kind === kind).map(({ key }) => key));
    return size > 0 ? [countOf(size, ...noun)] : [];
  });
  return listOf(counts);
}

export function sentenceOf(meaning: Meaning): string {
  const [{ item, change }] = meaning;
  if (meaning.length === 1 || !comesOrGoes(item)) return change.message;
  return `${countItems(meaning.map((one) => one.item))} are ${item.action}.`;
}

/** The whole request in one line. Tools are what agents call, so they are what is counted. */
export function headlineOf(verdict: Verdict, items: ChangeItem[]): string {
  const worst = items.filter((item) => item.verdict === verdict);
  const tools = worst.filter(({ kind }) => kind === "tool");
  const counted = countItems(tools.length > 0 ? tools : worst);
  if (verdict === "breaking") return `This breaks ${counted}.`;
  if (verdict === "unknown") return `This could not be proved safe for ${counted}.`;
  if (verdict === "review")
    return `No call breaks, but a person should judge the change to ${counted}.`;
  return verdict === "safe"
    ? "Proved safe: every call that passes today still passes."
    : "Proved the same: callers are unaffected.";
}
