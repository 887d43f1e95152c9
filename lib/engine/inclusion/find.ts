import type { JsonValue } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { lowerSchema } from "../schema/lower.ts";
import { UndecidedError } from "../schema/meter.ts";
import type { Schema } from "../schema/types.ts";
import { countOf } from "../text/phrases.ts";
import { acceptorOf } from "../validate/evaluate.ts";
import { SEARCH_LIMITS } from "./limits.ts";
import { Place } from "./realism/place.ts";
import { unknown } from "./results.ts";
import type { Style } from "./solve/context.ts";
import { Solver } from "./solve/solver.ts";
import { Workspace } from "./solve/workspace.ts";
import type { Query, SearchOptions, SearchResult } from "./types.ts";

const ANY_SIZE = {
  string: Infinity,
  array: Infinity,
  object: Infinity,
  depth: SEARCH_LIMITS.depth,
};
const READABLE_SIZES = [4, 7].map((depth) => ({ string: 80, array: 8, object: 20, depth }));
const STEPS_TO_SHORTEN = 30_000;

const NOT_CONFIRMED = unknown("The validator did not confirm the value that was found.");
const TOO_NESTED = unknown("The rules are nested too deeply to search.");

/** A value that passes every schema of `matching` and fails every schema of `failing`. */
export function findValue(query: Query<Schema>, options: SearchOptions = {}): SearchResult {
  const lower = (schema: Schema): CoreNode => lowerSchema(schema, options);
  const nodes = { matching: query.matching.map(lower), failing: query.failing?.map(lower) };
  return new NodeSearch(options).find(nodes);
}

/** Answers many queries about the same nodes, each of which is translated only once. */
export class NodeSearch {
  stepsOfLastQuery = 0;
  private readonly workspace = new Workspace();

  constructor(private readonly options: SearchOptions = {}) {}

  /** Each query has a budget of its own. */
  find(query: Query<CoreNode>, budget = this.options.budget ?? SEARCH_LIMITS.budget): SearchResult {
    this.stepsOfLastQuery = 0;
    const result = this.attempt(query, budget, ANY_SIZE);
    if (result.outcome !== "found") return result;
    // The first break to be found may be a limit of thousands, or lie deep in a recursive type,
    // beside one that a short call shows.
    for (const largest of READABLE_SIZES) {
      if (!exceeds(result.value, largest)) break;
      const steps = Math.min(STEPS_TO_SHORTEN, budget - this.stepsOfLastQuery);
      const shorter = this.attempt(query, steps, largest);
      if (shorter.outcome === "found") return shorter;
    }
    return result;
  }

  private attempt(query: Query<CoreNode>, budget: number, largest: Style["largest"]): SearchResult {
    const { matching, failing = [] } = query;
    const { hints = [], fillsArrays = false } = this.options;
    const { meter, terms, translator } = this.workspace;
    meter.remaining = budget;
    try {
      const parts = translator
        .termsOf([...matching, ...failing])
        .map((term, index) => (index < matching.length ? term : terms.not(term)));
      const solver = new Solver(this.workspace, { fillsArrays, largest });
      const result = solver.solve(
        terms.and(parts),
        Place.root({ matching, failing, hints }, meter),
      );
      if (result.outcome !== "found") return result;
      const accepts = (node: CoreNode): boolean => acceptorOf(node)(result.value);
      return matching.every(accepts) && !failing.some(accepts) ? result : NOT_CONFIRMED;
    } catch (error) {
      if (error instanceof RangeError) return TOO_NESTED;
      if (!(error instanceof UndecidedError)) throw error;
      if (meter.remaining >= 0) return unknown(error.message);
      return unknown(`The search needs more than its budget of ${countOf(budget, "step")}.`);
    } finally {
      this.stepsOfLastQuery += budget - meter.remaining;
    }
  }
}

function exceeds(value: JsonValue, largest: Style["largest"], depth = 1): boolean {
  if (depth > largest.depth) return true;
  if (typeof value === "string") return value.length > largest.string;
  if (typeof value !== "object" || value === null) return false;
  const members = Object.values(value);
  const most = Array.isArray(value) ? largest.array : largest.object;
  return members.length > most || members.some((member) => exceeds(member, largest, depth + 1));
}
