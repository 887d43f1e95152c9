import type { Contract } from "../contract/types.ts";
import { bucketsOf } from "../json/buckets.ts";
import type { Confusion, SelectionCase, SelectionReport, SelectionResult } from "./types.ts";

export function judgePick(testCase: SelectionCase, picked: string | undefined): SelectionResult {
  const result = picked === undefined ? testCase : { ...testCase, picked };
  if ((picked === testCase.tool) === testCase.selects) return { ...result, outcome: "passed" };
  if (picked === undefined) return { ...result, outcome: "no-tool", message: "Selected no tool." };
  const message = testCase.selects
    ? `Selected ${picked}.`
    : `Selected ${picked}, which it should not.`;
  return { ...result, outcome: "wrong-tool", message };
}

export function reportOn(
  contracts: readonly Contract[],
  results: SelectionResult[],
  { method, note }: Pick<SelectionReport, "method" | "note">,
): SelectionReport {
  const tested = new Set(results.map((result) => result.tool));
  return {
    method,
    note,
    passed: results.every((result) => result.outcome === "passed"),
    results,
    confusions: confusionsIn(results),
    untested: contracts.map(({ name }) => name).filter((name) => !tested.has(name)),
  };
}

function confusionsIn(results: SelectionResult[]): Confusion[] {
  const strayed = results.filter(({ outcome, selects }) => outcome === "wrong-tool" && selects);
  const pairs = bucketsOf(strayed, ({ tool, picked }) => JSON.stringify([tool, picked]));
  return [...pairs.values()]
    .map((members) => ({
      expected: members[0]?.tool ?? "",
      picked: members[0]?.picked ?? "",
      prompts: members.map((member) => member.text),
    }))
    .sort((left, right) => right.prompts.length - left.prompts.length);
}
