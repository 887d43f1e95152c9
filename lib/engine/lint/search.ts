import { NodeSearch } from "../inclusion/find.ts";
import type { SearchResult } from "../inclusion/types.ts";
import type { CoreNode } from "../schema/core.ts";
import { type LintedTool, whileLinted } from "./tool.ts";

/** Both are far more than real tools need. */
const STEPS_PER_SEARCH = 200_000;
const STEPS_PER_TOOL = 3_000_000;

const searchesOf = whileLinted(() => ({ spent: 0, unfinished: 0 }));

const solverOf = whileLinted((tool: LintedTool) => {
  const hints = tool.entriesOf("examples").flatMap(({ entry }) => entry.arguments ?? []);
  return new NodeSearch({ budget: STEPS_PER_SEARCH, hints });
});

/** A value that passes each node of `matching` and fails each of `failing`. */
export function search(
  tool: LintedTool,
  matching: CoreNode[],
  failing: CoreNode[] = [],
): SearchResult {
  const searches = searchesOf(tool);
  if (searches.spent > STEPS_PER_TOOL) throw new OutOfSteps();
  const result = solverOf(tool).find({ matching, failing });
  const steps = solverOf(tool).stepsOfLastQuery;
  searches.spent += steps;
  if (result.outcome === "unknown" && steps > STEPS_PER_SEARCH) searches.unfinished++;
  return result;
}

/** How many of a tool's searches have run out of steps so far, and so proved nothing. */
export function unfinishedSearchesOf(tool: LintedTool): number {
  return searchesOf(tool).unfinished;
}

export class OutOfSteps extends Error {
  constructor() {
    super("its schemas take too many steps to search.");
  }
}
