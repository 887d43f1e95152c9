import type { JsonType, JsonValue } from "../../json/value.ts";
import type { Meter } from "../../schema/meter.ts";
import { holds } from "../formula/holds.ts";
import type { Term, Terms } from "../formula/terms.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import type { Automaton } from "../patterns/automaton.ts";
import type { Bound } from "../patterns/graph.ts";
import type { Place } from "../realism/place.ts";
import { bothFailed, type Failure, found, NONE, unknown } from "../results.ts";
import type { SearchResult } from "../types.ts";
import { solveArray } from "./arrays.ts";
import { solveByBranching } from "./branching.ts";
import type { SolverContext, Style, TypeSolver } from "./context.ts";
import { lengthAsJson } from "./measure.ts";
import { solveNumber } from "./numbers.ts";
import { solveObject } from "./objects.ts";
import { listedOr, solveAmong } from "./scalars.ts";
import { solveString } from "./strings.ts";
import type { Workspace } from "./workspace.ts";

/** In the order in which a value of any type is looked for. */
const TYPE_SOLVERS = new Map<JsonType, TypeSolver>([
  ["string", listedOr(solveString)],
  ["number", listedOr(solveNumber)],
  ["boolean", solveAmong([true, false])],
  ["object", solveObject],
  ["array", solveArray],
  ["null", solveAmong([null])],
]);

const TOO_LONG = unknown("The only values that would settle it are too large to write out.");
const TOO_DEEP = unknown(`The search went more than ${SEARCH_LIMITS.depth} levels deep.`);

/**
 * Decides whether any value passes a term.
 *
 * While a goal is open it is assumed to have no value: the smallest value that passes it cannot
 * contain another that does. That is what ends recursion. If the goal then does turn out to have a
 * value, each failure that was recorded under the assumption is forgotten.
 */
export class Solver implements SolverContext {
  readonly terms: Terms;
  readonly meter: Meter;
  private readonly values = new Map<string, SearchResult>();
  private readonly failures = new Map<Term, { failure: Failure; depth: number }>();
  private readonly lengths = new Map<object, number>();
  private readonly failedInOrder: Term[] = [];
  /** The open goals, and whether the assumption about each has been relied on. */
  private readonly open = new Map<Term, boolean>();

  constructor(
    private readonly workspace: Workspace,
    readonly style: Style,
  ) {
    this.terms = workspace.terms;
    this.meter = workspace.meter;
  }

  solve(goal: Term, place: Place): SearchResult {
    this.meter.spend(2);
    if (goal === this.terms.never) return NONE;
    const key = `${goal.id} ${place.id}`;
    const known = this.failureOf(goal) ?? this.values.get(key);
    if (known) return known;
    if (this.open.has(goal)) {
      this.open.set(goal, true);
      return NONE;
    }
    if (this.open.size >= this.style.largest.depth) return TOO_DEEP;

    const mark = this.failedInOrder.length;
    this.open.set(goal, false);
    let result = this.solveByType(goal, place);
    if (result.outcome === "found" && this.isTooLong(result.value)) result = TOO_LONG;
    if (result.outcome !== "none" && this.open.get(goal)) {
      for (const failed of this.failedInOrder.splice(mark)) this.failures.delete(failed);
    }
    this.open.delete(goal);

    if (result.outcome === "found") {
      this.values.set(key, result);
    } else {
      this.failures.set(goal, { failure: result, depth: this.open.size });
      this.failedInOrder.push(goal);
    }
    return result;
  }

  automatonOf(source: string, bound: Bound): Automaton {
    return this.workspace.automatonOf(source, bound);
  }

  /** A proof holds anywhere. A goal that was given up deep down gets another try higher up. */
  private failureOf(goal: Term): Failure | undefined {
    const known = this.failures.get(goal);
    const stands = known && (known.failure.outcome === "none" || known.depth <= this.open.size);
    return stands ? known.failure : undefined;
  }

  private isTooLong(value: JsonValue): boolean {
    return lengthAsJson(value, this.lengths) > SEARCH_LIMITS.valueCharacters;
  }

  /** Types that the goal speaks of come first: `{required: […]}` is meant for objects. */
  private solveByType(goal: Term, place: Place): SearchResult {
    this.meter.spend(30);
    let failure: Failure = NONE;
    let unconstrained: JsonType | undefined;
    for (const type of TYPE_SOLVERS.keys()) {
      const formula = this.workspace.project(goal, type);
      if (formula === this.terms.never) continue;
      if (formula === this.terms.always) {
        unconstrained ??= type;
        continue;
      }
      const result = this.solveAs(type, formula, place);
      if (result.outcome === "found") return result;
      failure = bothFailed(failure, result);
    }
    return unconstrained ? this.solveAs(unconstrained, this.terms.always, place) : failure;
  }

  private solveAs(type: JsonType, formula: Term, place: Place): SearchResult {
    const solveType = TYPE_SOLVERS.get(type) as TypeSolver;
    const result = solveByBranching(formula, (literals) => solveType(literals, place, this), this);
    if (result.outcome !== "found") return result;
    if (type !== "number") return found(result.value);
    // A suggested number may pass by luck. With every bound in view, it moves to the one at issue.
    const atBound = solveType(this.reasonsFor(formula, result.value), place, this);
    return atBound.outcome === "found" ? atBound : result;
  }

  /** Literals that hold for the value and are enough for the formula to hold. */
  private reasonsFor(formula: Term, value: JsonValue): Term[] {
    const needed = new Set([formula]);
    const literals: Term[] = [];
    for (const term of needed) {
      if (term.kind === "and") {
        for (const member of term.members) needed.add(member);
      } else if (term.kind === "not" && term.member.kind === "and") {
        const broken = term.member.members.find((member) => !holds(member, value, this.meter));
        needed.add(this.terms.not(broken as Term));
      } else {
        literals.push(term);
      }
    }
    return literals;
  }
}
