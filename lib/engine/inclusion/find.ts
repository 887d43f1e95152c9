import { type CoreNode, createNode } from "../schema/core.ts";
import { lowerSchema } from "../schema/lower.ts";
import { UndecidedError } from "../schema/meter.ts";
import type { Schema } from "../schema/types.ts";
import { countOf } from "../text/phrases.ts";
import { acceptorOf } from "../validate/evaluate.ts";
import { SEARCH_LIMITS } from "./limits.ts";
import { Place } from "./realism/place.ts";
import { unknown } from "./results.ts";
import { Solver } from "./solve/solver.ts";
import { Workspace } from "./solve/workspace.ts";
import type { Overlap, Query, SearchOptions, SearchResult } from "./types.ts";

const NOT_CONFIRMED = unknown("The validator did not confirm the value that was found.");
const TOO_NESTED = unknown("The rules are nested too deeply to search.");

/** A value that passes every schema of `matching` and fails every schema of `failing`. */
export function findValue(query: Query<Schema>, options: SearchOptions = {}): SearchResult {
  const lower = (schema: Schema): CoreNode => lowerSchema(schema, options);
  const nodes = { matching: query.matching.map(lower), failing: query.failing?.map(lower) };
  return findValueOfNodes(nodes, options);
}

/** `findValue` for schemas that are already lowered. */
export function findValueOfNodes(query: Query<CoreNode>, options?: SearchOptions): SearchResult {
  return new NodeSearch(options).find(query);
}

/** Answers many queries about the same nodes, each of which is translated only once. */
export class NodeSearch {
  stepsOfLastQuery = 0;
  private readonly workspace = new Workspace();

  constructor(private readonly options: SearchOptions = {}) {}

  /** Each query has a budget of its own. */
  find(query: Query<CoreNode>, budget = this.options.budget ?? SEARCH_LIMITS.budget): SearchResult {
    const { matching, failing = [] } = query;
    const { hints = [], fillsArrays } = this.options;
    const { meter, terms, translator } = this.workspace;
    meter.remaining = budget;
    try {
      const parts = translator
        .termsOf([...matching, ...failing])
        .map((term, index) => (index < matching.length ? term : terms.not(term)));
      const place = Place.root({ matching, failing, hints }, meter);
      const result = new Solver(this.workspace, fillsArrays).solve(terms.and(parts), place);
      if (result.outcome !== "found") return result;
      const accepts = (node: CoreNode): boolean => acceptorOf(node)(result.value);
      if (!matching.every(accepts) || failing.some(accepts)) return NOT_CONFIRMED;
      return result;
    } catch (error) {
      if (error instanceof RangeError) return TOO_NESTED;
      if (!(error instanceof UndecidedError)) throw error;
      if (meter.remaining >= 0) return unknown(error.message);
      return unknown(`The search needs more than its budget of ${countOf(budget, "step")}.`);
    } finally {
      this.stepsOfLastQuery = budget - meter.remaining;
    }
  }
}

/** A value that passes two of the branches, and every node of `within`. */
export function findOverlap(
  branches: readonly CoreNode[],
  options: SearchOptions & { within?: readonly CoreNode[] } = {},
): Overlap {
  if (branches.length < 2) return { outcome: "none" };
  const matching = [...(options.within ?? []), createNode({ anyOf: branches })];
  const result = findValueOfNodes(
    { matching, failing: [createNode({ oneOf: branches })] },
    options,
  );
  if (result.outcome !== "found") return result;
  const passes = branches.map((branch) => acceptorOf(branch)(result.value));
  const first = passes.indexOf(true);
  return { ...result, first, second: passes.indexOf(true, first + 1) };
}
