import type { JsonValue } from "../../json/value.ts";
import { type CoreNode, createNode } from "../../schema/core.ts";
import { lowerSchema } from "../../schema/lower.ts";
import type { Schema } from "../../schema/types.ts";
import { NodeSearch } from "../find.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import type { Query, SearchOptions } from "../types.ts";
import { type Case, casesAt } from "./cases.ts";
import { type Site, sitesOf } from "./sites.ts";

const MOST_CASES = 40;

/** Finds valid payloads of one schema. All its searches together spend one budget. */
export class Sampler {
  readonly sites: readonly Site[];
  readonly root: CoreNode;
  private readonly search: NodeSearch;
  private remaining: number;

  constructor(schema: Schema, options: SearchOptions) {
    this.root = lowerSchema(schema, options);
    this.sites = sitesOf(this.root);
    this.search = new NodeSearch({ fillsArrays: true, ...options });
    this.remaining = options.budget ?? SEARCH_LIMITS.budget;
  }

  /** Any value, valid or not, that answers a query. */
  find(query: Query<CoreNode>): JsonValue | undefined {
    if (this.remaining <= 0) return undefined;
    // No one hard branch may use up what the others need.
    const result = this.search.find(query, Math.ceil(this.remaining / 3));
    this.remaining -= this.search.stepsOfLastQuery;
    return result.outcome === "found" ? result.value : undefined;
  }

  /** A valid payload that also passes the given rules. */
  payload(...rules: CoreNode[]): JsonValue | undefined {
    return this.find({ matching: [this.root, ...rules] });
  }

  /** Each case that a valid payload can take, with such a payload. */
  solvedCases(): (Case & { payload: JsonValue })[] {
    const cases = this.sites.flatMap((site) => [...casesAt(site)]).slice(0, MOST_CASES);
    return cases.flatMap((option) => {
      for (const rule of option.rules) {
        const payload = this.payload(option.site.lift(rule));
        if (payload !== undefined) return [{ ...option, payload }];
      }
      return [];
    });
  }

  /** A payload with as many of the sites as go together, where earlier ones win. */
  fullest(sites: readonly Site[]): JsonValue | undefined {
    const kept: CoreNode[] = [];
    let fullest: JsonValue | undefined;
    const addAll = (rules: CoreNode[]): void => {
      const together = createNode({ allOf: rules });
      const payload = this.payload(...kept, together);
      if (payload !== undefined) {
        kept.push(together);
        fullest = payload;
      } else if (rules.length > 1) {
        const middle = Math.floor(rules.length / 2);
        addAll(rules.slice(0, middle));
        addAll(rules.slice(middle));
      }
    };
    addAll(sites.map((site) => site.lift()));
    return fullest;
  }
}
