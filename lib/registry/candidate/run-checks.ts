import type { ChangeItem } from "../../api/operations/change-shapes.ts";
import { digestOf } from "../../engine/json/digest.ts";
import { jsonBatchesOf } from "../store/batches.ts";
import type { CandidateInput } from "./input.ts";
import { inspectTools } from "./inspect.ts";
import { type CheckedItem, toCheckedItems } from "./items.ts";
import { judgeEntries } from "./judge.ts";
import { resolveCandidate } from "./resolve.ts";
import { type CheckSummary, sortWorstFirst, summarise } from "./summary.ts";

interface Outcome {
  summary: CheckSummary;
  /** The keys whose published state the outcome depends on. */
  consulted: string[];
  /** Over the published version of each of those. */
  baselineDigest: string;
}

function runChecks(input: CandidateInput): Outcome & { items: CheckedItem[] } {
  const candidate = resolveCandidate(input);
  const judgements = judgeEntries(candidate);
  const inspections = inspectTools(candidate);
  const items = sortWorstFirst(toCheckedItems(candidate, judgements, inspections));
  const consulted = [...candidate.consulted];
  const versions = consulted.map((key) => [key, input.published.get(key)?.version ?? null]);
  return {
    summary: summarise(candidate, items),
    items,
    consulted,
    baselineDigest: digestOf(Object.fromEntries(versions)),
  };
}

/** The items come as bytes of JSON for the database, so that the request thread never walks them. */
export function checkForStorage(input: CandidateInput): Outcome & { batches: Buffer[] } {
  const { items, ...outcome } = runChecks(input);
  const rows = items.map((item, rank) => ({
    ...item,
    rank,
    summary: JSON.stringify(item.summary),
    detail: JSON.stringify(item.detail),
  }));
  return { ...outcome, batches: Array.from(jsonBatchesOf(rows), (batch) => Buffer.from(batch)) };
}

export function checkForReport(input: CandidateInput): {
  summary: CheckSummary;
  items: ChangeItem[];
} {
  const { summary, items } = runChecks(input);
  return { summary, items: items.map((item) => item.summary) };
}
