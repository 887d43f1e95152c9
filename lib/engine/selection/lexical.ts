import type { Contract } from "../contract/types.ts";
import { casesOf } from "./cases.ts";
import { createRanker } from "./ranker.ts";
import { judgePick, reportOn } from "./report.ts";
import type { SelectionReport } from "./types.ts";

const NOTE =
  "This result is lexical: tools were ranked by the words that they share with each prompt. " +
  "No model was asked, and one may choose differently.";

/** Checks that each contract's prompts, and nearby wordings, rank it first among these tools. */
export function testSelection(contracts: readonly Contract[]): SelectionReport {
  const rank = createRanker(contracts);
  const results = contracts
    .flatMap(casesOf)
    .map((testCase) => judgePick(testCase, rank(testCase.text)[0]?.tool));
  return reportOn(contracts, results, { method: "lexical", note: NOTE });
}
