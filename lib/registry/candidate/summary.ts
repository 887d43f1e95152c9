import {
  CHECK_NAMES,
  type CheckName,
  type CheckOutcome,
} from "../../api/operations/change-shapes.ts";
import { mayBreak, VERDICTS, type Verdict, worstVerdict } from "../../engine/diff/types.ts";
import { digestOf } from "../../engine/json/digest.ts";
import { countOf } from "../../engine/text/phrases.ts";
import { ownersKeyOf } from "../policy/owners.ts";
import type { Candidate } from "./candidate.ts";
import type { CheckedItem } from "./items.ts";

const KEYS_KEPT = 20;

/** Some items: how many, and the keys of the first. */
export interface ItemSample {
  count: number;
  keys: string[];
}

export interface OwnerGroup {
  keys: string[];
  owners: string[];
}

/** All that policy needs to know of a finished run, small whatever the size of the request. */
export interface CheckSummary {
  verdict: Verdict;
  itemCount: number;
  /** Equal for two sets of edits that would publish the same bytes over the same versions. */
  outcomeDigest: string;
  servers: string[];
  baselineRelease: number | null;
  results: CheckOutcome[];
  ownerGroups: OwnerGroup[];
  conflicts: ItemSample;
  breaking: ItemSample;
  failures: (ItemSample & { check: CheckName; firstMessage: string })[];
}

function sampleOf(items: CheckedItem[]): ItemSample {
  return { count: items.length, keys: items.slice(0, KEYS_KEPT).map(({ key }) => key) };
}

/** What blocks comes first, then the worst verdict, then edits before what they affect. */
export function sortWorstFirst(items: CheckedItem[]): CheckedItem[] {
  const weightOf = ({ summary }: CheckedItem): number =>
    (summary.problemCount + summary.conflicts.length > 0 ? 100 : 0) +
    VERDICTS.indexOf(summary.verdict) * 2 +
    (summary.action === "affected" ? 0 : 1);
  return items.toSorted((left, right) => weightOf(right) - weightOf(left));
}

export function summarise(candidate: Candidate, items: CheckedItem[]): CheckSummary {
  const failures = CHECK_NAMES.flatMap((check) => {
    const problemOf = ({ detail }: CheckedItem): string | undefined =>
      detail.problems.find((problem) => problem.check === check)?.message;
    const failed = items.filter(problemOf);
    const firstMessage = failed[0] && problemOf(failed[0]);
    return firstMessage === undefined ? [] : [{ ...sampleOf(failed), check, firstMessage }];
  });
  const baselineRelease = items.reduce(
    (newest, { key }) => Math.max(newest, candidate.input.history.get(key)?.changedIn ?? 0),
    0,
  );
  const servers = items.flatMap(({ kind, manifest }) =>
    kind === "toolset" ? [] : (manifest ?? []),
  );
  return {
    verdict: worstVerdict(items.map(({ summary }) => summary.verdict)),
    itemCount: items.length,
    outcomeDigest: digestOf(
      Object.fromEntries(items.map((item) => [item.key, [item.beforeVersion, item.baseline]])),
    ),
    servers: [...new Set(servers)].sort(),
    baselineRelease: baselineRelease || null,
    results: CHECK_NAMES.map((name) => {
      const failure = failures.find(({ check }) => check === name);
      if (!failure) return { name, ...OUTCOMES[name](items) };
      return { name, status: "failed", summary: `Fails for ${countOf(failure.count, "item")}.` };
    }),
    ownerGroups: ownerGroupsOf(candidate, items),
    conflicts: sampleOf(items.filter(({ summary }) => summary.conflicts.length > 0)),
    breaking: sampleOf(items.filter(isJudgedBreaking)),
    failures,
  };
}

function isUnreadable({ detail }: CheckedItem): boolean {
  return detail.problems.some(({ check }) => check === "validity");
}

function isJudgedBreaking(item: CheckedItem): boolean {
  return mayBreak(item.summary.verdict) && !isUnreadable(item);
}

type Outcome = Omit<CheckOutcome, "name">;

/** Nothing past validity runs on an invalid item, and what did not run has not passed. */
function onceValid(
  outcomeOf: (items: CheckedItem[]) => Outcome,
): (items: CheckedItem[]) => Outcome {
  return (items) => {
    const skipped = items.filter(isUnreadable).length;
    if (skipped === 0) return outcomeOf(items);
    return { status: "unfinished", summary: `Not run on ${countOf(skipped, "invalid item")}.` };
  };
}

const OUTCOMES: Record<CheckName, (items: CheckedItem[]) => Outcome> = {
  validity: (items) => ({ status: "passed", summary: `${countOf(items.length, "item")} checked.` }),
  examples: onceValid((items) => {
    const count = items.reduce((sum, { detail }) => sum + detail.examples.length, 0);
    const summary = count === 0 ? "No examples to run." : `${countOf(count, "example")} passed.`;
    return { status: "passed", summary };
  }),
  lint: onceValid((items) => {
    const findings = items.flatMap(({ detail }) => detail.findings);
    const fresh = findings.filter(({ isNew }) => isNew);
    const debt = findings.length - fresh.length;
    return {
      status: fresh.some(({ severity }) => severity === "warning") ? "warning" : "passed",
      summary: `${countOf(fresh.length, "new finding")}${debt > 0 ? `, ${countOf(debt, "old one")}` : ""}.`,
    };
  }),
  compatibility: onceValid((items) => {
    const count = items.filter(isJudgedBreaking).length;
    if (count === 0) return { status: "passed", summary: "Nothing breaks." };
    return { status: "warning", summary: `Breaking or unproved in ${countOf(count, "item")}.` };
  }),
  export: onceValid((items) => {
    const count = items.filter(({ detail }) => detail.exportLosses.length > 0).length;
    const summary =
      count === 0
        ? "Nothing is lost in any export."
        : `Some providers cannot carry all of ${countOf(count, "tool")}.`;
    return { status: "passed", summary };
  }),
};

/** Servers and types with the same owners need one approval between them. */
function ownerGroupsOf(candidate: Candidate, items: CheckedItem[]): OwnerGroup[] {
  const groups = new Map<string, { keys: Set<string>; owners: string[] }>();
  for (const { key, summary } of items) {
    const entry = candidate.entries.get(key);
    const ownersKey = entry && ownersKeyOf(entry);
    if (!ownersKey || summary.owners.length === 0) continue;
    const owners = [...new Set(summary.owners)].sort();
    const group = groups.get(owners.join()) ?? { keys: new Set(), owners };
    group.keys.add(ownersKey.replace(/^type-owners:/, "type:"));
    groups.set(owners.join(), group);
  }
  return [...groups.keys()].sort().flatMap((id) => {
    const group = groups.get(id);
    return group ? [{ keys: [...group.keys].sort(), owners: group.owners }] : [];
  });
}
