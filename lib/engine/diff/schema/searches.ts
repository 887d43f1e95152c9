import { NodeSearch } from "../../inclusion/find.ts";
import type { Query, SearchResult } from "../../inclusion/types.ts";
import type { JsonValue } from "../../json/value.ts";
import { ANYTHING } from "../../schema/build.ts";
import type { CoreNode } from "../../schema/core.ts";
import { Meter, UndecidedError } from "../../schema/meter.ts";
import { Evaluator } from "../../validate/evaluate.ts";
import { type Both, mapBoth, otherThan, type Version } from "../change.ts";
import { DIFF_LIMITS } from "../limits.ts";
import { NearbySearch } from "./nearby.ts";
import { type Demand, probeFor } from "./probe.ts";

/** Searches of the whole schema give the best witnesses, so the first edits get those. */
const STEPS_BEFORE_SHORTCUTS = 100_000;
const STEPS_PER_ROUTE = 10;
const CHECKS_PER_STEP = 16;

const TOO_MANY: SearchResult = {
  outcome: "unknown",
  reason: "There are too many edits to judge each one on its own.",
};

/** Asks for a payload that one version accepts. */
export interface Question {
  version: Version;
  /** Whether the payload may hold keys that the version does not declare. */
  mayBeUndeclared?: boolean;
  /** Whether the other version must refuse it. */
  isRefused: boolean;
  failing?: Demand;
  passing?: CoreNode[];
}

/** The searches of one comparison, and the steps that they share. */
export class Searches {
  private readonly search: NodeSearch;
  private readonly nearby: Both<{ declared: NearbySearch; any: NearbySearch }>;
  private spent = 0;

  constructor(
    private readonly roots: Both<CoreNode>,
    private readonly written: Both<CoreNode>,
    private readonly declared: Both<CoreNode>,
    hints: readonly JsonValue[],
    /** How many ways there are into places. A probe may have to follow them all. */
    private readonly routes: number,
  ) {
    this.search = new NodeSearch({ hints });
    const find = (query: Query<CoreNode>): SearchResult => this.findWithinShare(query);
    this.nearby = mapBoth(declared, (limit, version) => ({
      declared: new NearbySearch(version, limit, find),
      any: new NearbySearch(version, ANYTHING, find),
    }));
  }

  /** For a question that decides the verdict. It has steps of its own. */
  aboutSchema(question: Question): SearchResult {
    return this.search.find(this.queryOf(question), DIFF_LIMITS.stepsForSchema);
  }

  aboutEdit(question: Question): SearchResult {
    if (this.spent >= DIFF_LIMITS.stepsForEdits) return TOO_MANY;
    const isCostly = this.spent + this.routes * STEPS_PER_ROUTE > STEPS_BEFORE_SHORTCUTS;
    const answer = isCostly ? this.findNearby(question) : undefined;
    if (answer) return answer;
    this.spent += this.routes;
    return this.findWithinShare(this.queryOf(question));
  }

  private findNearby(question: Question): SearchResult | undefined {
    const { version, mayBeUndeclared, failing } = question;
    // The roots of a `surface` are alternatives, so no value has to pass them all.
    if (!failing || failing.place.aspect === "surface") return undefined;
    const result = this.nearby[version][mayBeUndeclared ? "any" : "declared"].failing(failing);
    const isSettled =
      result.outcome === "none" ||
      (result.outcome === "found" && this.confirms(result.value, this.queryOf(question, true)));
    return isSettled ? result : undefined;
  }

  private queryOf(question: Question, isDirect = false): Query<CoreNode> {
    const { version, mayBeUndeclared, isRefused, failing, passing = [] } = question;
    const refuser = otherThan(version);
    const limits = mayBeUndeclared ? [] : [this.declared[version]];
    const probes = failing
      ? [probeFor([failing], { refuser, areWritten: isRefused, isDirect })]
      : [];
    // Allowing a field can also refuse more, as when it lets a second branch of a `oneOf` match.
    const refusers = new Set([this.roots[refuser], this.written[refuser]]);
    return {
      matching: [this.written[version], ...limits, ...passing],
      failing: isRefused ? [...probes, ...refusers] : probes,
    };
  }

  private findWithinShare(query: Query<CoreNode>): SearchResult {
    if (this.spent >= DIFF_LIMITS.stepsForEdits) return TOO_MANY;
    const result = this.search.find(query, DIFF_LIMITS.stepsForEdit);
    this.spent += this.search.stepsOfLastQuery;
    return result;
  }

  private confirms(payload: JsonValue, { matching, failing = [] }: Query<CoreNode>): boolean {
    const allowed = DIFF_LIMITS.stepsForEdit * CHECKS_PER_STEP;
    const evaluator = new Evaluator({ meter: new Meter(allowed) });
    const accepts = (node: CoreNode): boolean => evaluator.accepts(node, payload);
    try {
      return matching.every(accepts) && !failing.some(accepts);
    } catch (error) {
      if (error instanceof UndecidedError) return false;
      throw error;
    } finally {
      this.spent += (allowed - evaluator.meter.remaining) / CHECKS_PER_STEP;
    }
  }
}
