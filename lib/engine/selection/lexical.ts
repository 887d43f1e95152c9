import type { Contract } from "../contract/types.ts";
import { casesOf } from "./cases.ts";
import { createRanker, type Match } from "./ranker.ts";
import { judgePick, reportOn } from "./report.ts";
import type { SelectionCase, SelectionReport } from "./types.ts";

const NOTE =
  "This result is lexical: tools were ranked by the words that they share with each prompt. " +
  "No model was asked, and one may choose differently.";

/** Checks that each contract's prompts, and nearby wordings, rank it first among these tools. */
export function testSelection(contracts: readonly Contract[]): SelectionReport {
  const rank = createRanker(contracts);
  const results = contracts
    .flatMap(casesOf)
    .map((testCase) => judgePick(testCase, pickAmong(rank(testCase.text), testCase)));
  return reportOn(contracts, results, { method: "lexical", note: NOTE });
}

/** A tie could go either way, so it goes against the prompt, whatever the order of the tools. */
function pickAmong(matches: Match[], { tool, selects }: SelectionCase): string | undefined {
  const best = matches.filter(({ score }) => score === matches[0]?.score);
  return (best.find((match) => (match.tool === tool) !== selects) ?? best[0])?.tool;
}
