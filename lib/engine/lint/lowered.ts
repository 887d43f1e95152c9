import { checkContract } from "../contract/check.ts";
import type { Contract } from "../contract/types.ts";
import { mendTool } from "../import/mend-tool.ts";
import { NodeSearch } from "../inclusion/find.ts";
import type { SearchResult } from "../inclusion/types.ts";
import { isJsonObject, type JsonObject } from "../json/value.ts";
import { type CoreNode, inPlaceChildren, nestedChildren } from "../schema/core.ts";
import { SchemaError, type SchemaProblem } from "../schema/error.ts";
import { lowerSchema } from "../schema/lower.ts";
import type { Schema } from "../schema/types.ts";
import type { Place, SchemaDocument } from "./places.ts";
import { oncePer } from "./rule.ts";
import type { LintedTool } from "./tool.ts";

/**
 * The contract as an import would store it. Rules that ask what passes read this one, so that one
 * slip, such as the type "str", does not hide every other finding.
 */
export const mendedOf = oncePer((tool: LintedTool) => {
  const notices: { pointer: string; message: string }[] = [];
  const contract = mendTool(tool.contract as JsonObject, (pointer, message) => {
    notices.push({ pointer, message });
  });
  return { contract: contract as Contract, notices };
});

/** What keeps the contract from being used, even once mended. */
export const problemsOf = oncePer((tool: LintedTool): SchemaProblem[] => {
  if (tool.sizeProblem) return [tool.sizeProblem];
  const document = isJsonObject(tool.raw) ? mendedOf(tool).contract : tool.raw;
  return checkContract(document, { shared: { $defs: tool.shared } });
});

function nodesOf(schema: Schema | undefined, { shared }: SchemaDocument): Map<string, CoreNode> {
  const byPointer = new Map<string, CoreNode>();
  try {
    const nodes = new Set([lowerSchema(schema ?? true, { shared: { $defs: shared } })]);
    for (const node of nodes) {
      if (node.source !== true && !byPointer.has(node.pointer)) byPointer.set(node.pointer, node);
      for (const child of [...inPlaceChildren(node), ...nestedChildren(node)]) nodes.add(child);
    }
  } catch (error) {
    // Another rule reports why the schema cannot be read.
    if (!(error instanceof SchemaError)) throw error;
  }
  return byPointer;
}

const inputNodesOf = oncePer((tool: LintedTool) =>
  nodesOf(mendedOf(tool).contract.inputSchema, tool.input),
);
const outputNodesOf = oncePer((tool: LintedTool) =>
  nodesOf(mendedOf(tool).contract.outputSchema, tool.input),
);

/** A place in lowered form, unless its schema cannot be compiled. */
export function nodeAt(tool: LintedTool, { pointer, document }: Place): CoreNode | undefined {
  const nodes = document === tool.input ? inputNodesOf(tool) : outputNodesOf(tool);
  const inner = pointer.slice(document.pointer.length);
  return nodes.get(inner) ?? nodes.get(inner.replace(/^\/definitions\//, "/$defs/"));
}

/** Far more than real tools need. One search that runs out proves nothing, and reports nothing. */
const STEPS_PER_SEARCH = 200_000;
const STEPS_PER_TOOL = 3_000_000;

const searchesOf = oncePer((tool: LintedTool) => ({
  spent: 0,
  solver: new NodeSearch({
    budget: STEPS_PER_SEARCH,
    hints: tool.entriesOf("examples").flatMap(({ entry }) => entry.arguments ?? []),
  }),
}));

/** A value that passes each node of `matching` and fails each of `failing`. */
export function search(
  tool: LintedTool,
  matching: CoreNode[],
  failing: CoreNode[] = [],
): SearchResult {
  const searches = searchesOf(tool);
  if (searches.spent > STEPS_PER_TOOL)
    throw new Error("its schemas take too many steps to search.");
  const result = searches.solver.find({ matching, failing });
  searches.spent += searches.solver.stepsOfLastQuery;
  return result;
}

/** A node, and every node that applies to the same value under some condition. */
export function nodesAround(node: CoreNode): CoreNode[] {
  const nodes = new Set([node]);
  for (const member of nodes) {
    for (const child of inPlaceChildren(member)) if (!child.standsFor) nodes.add(child);
  }
  return [...nodes];
}
