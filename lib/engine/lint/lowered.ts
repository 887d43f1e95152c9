import { checkContract } from "../contract/check.ts";
import type { Contract } from "../contract/types.ts";
import { mendTool } from "../import/mend-tool.ts";
import { isJsonObject, type JsonObject } from "../json/value.ts";
import { type CoreNode, inPlaceChildren } from "../schema/core.ts";
import { SchemaError, type SchemaProblem } from "../schema/error.ts";
import { nodesReached } from "../schema/graph.ts";
import { lowerSchema } from "../schema/lower.ts";
import type { Schema } from "../schema/types.ts";
import { type ExampleOutcome, runExamples } from "../validate/examples.ts";
import type { Place, SchemaDocument } from "./places.ts";
import { type LintedTool, whileLinted } from "./tool.ts";

/**
 * The contract as an import would store it. Rules that ask what passes read this one, so that one
 * slip, such as the type "str", does not hide every other finding.
 */
export const mendedOf = whileLinted((tool: LintedTool) => {
  const notices: { pointer: string; message: string }[] = [];
  const contract = mendTool(tool.contract as JsonObject, (pointer, message) => {
    notices.push({ pointer, message });
  });
  return { contract: contract as Contract, notices };
});

/** What keeps the contract from being used, even once mended. */
export const problemsOf = whileLinted((tool: LintedTool): SchemaProblem[] => {
  if (tool.sizeProblem) return [tool.sizeProblem];
  const document = isJsonObject(tool.raw) ? mendedOf(tool).contract : tool.raw;
  return checkContract(document, { shared: { $defs: tool.shared } });
});

/** How the contract's examples fare. Nothing for one that cannot be read, which a rule reports. */
export const outcomesOf = whileLinted((tool: LintedTool): ExampleOutcome[] => {
  if (tool.entriesOf("examples").length === 0 || problemsOf(tool).length > 0) return [];
  return runExamples(mendedOf(tool).contract, { shared: { $defs: tool.shared } });
});

function nodesOf(schema: Schema | undefined, { shared }: SchemaDocument): Map<string, CoreNode> {
  const byPointer = new Map<string, CoreNode>();
  try {
    for (const node of nodesReached([lowerSchema(schema ?? true, { shared: { $defs: shared } })])) {
      if (node.source !== true && !byPointer.has(node.pointer)) byPointer.set(node.pointer, node);
    }
  } catch (error) {
    // Another rule reports why the schema cannot be read.
    if (!(error instanceof SchemaError)) throw error;
  }
  return byPointer;
}

const inputNodesOf = whileLinted((tool: LintedTool) =>
  nodesOf(mendedOf(tool).contract.inputSchema, tool.input),
);
const outputNodesOf = whileLinted((tool: LintedTool) =>
  nodesOf(mendedOf(tool).contract.outputSchema, tool.input),
);

/** A place in lowered form, unless its schema cannot be compiled. */
export function nodeAt(tool: LintedTool, { pointer, document }: Place): CoreNode | undefined {
  const nodes = document === tool.input ? inputNodesOf(tool) : outputNodesOf(tool);
  const inner = pointer.slice(document.pointer.length);
  return nodes.get(inner) ?? nodes.get(inner.replace(/^\/definitions\//, "/$defs/"));
}

/** Nodes, and all that apply to the same value under some condition, short of the `excluded`. */
export function nodesAround(nodes: CoreNode[], excluded?: ReadonlySet<CoreNode>): CoreNode[] {
  return nodesReached(nodes, (node) =>
    inPlaceChildren(node).filter((child) => !child.standsFor && !excluded?.has(child)),
  );
}
