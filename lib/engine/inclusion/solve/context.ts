import type { JsonValue } from "../../json/value.ts";
import type { Meter } from "../../schema/meter.ts";
import type { SizedType, Term, Terms } from "../formula/terms.ts";
import type { Automaton } from "../patterns/automaton.ts";
import type { Bound } from "../patterns/graph.ts";
import type { Place } from "../realism/place.ts";
import type { SearchResult } from "../types.ts";

/** Which of the valid values a search prefers. */
export interface Style {
  /** Whether to put an item in an array that could be left empty. */
  fillsArrays: boolean;
  /** A search gives up on a string, an array or an object that must be larger, or lie deeper. */
  largest: Record<SizedType | "depth", number>;
}

/** What the solver of one JSON type may ask of the search that it is part of. */
export interface SolverContext {
  readonly terms: Terms;
  readonly meter: Meter;
  readonly style: Style;
  solve(goal: Term, place: Place): SearchResult;
  automatonOf(source: string, bound: Bound): Automaton;
}

/** A proof may name the literals that it needed, so that the search can skip other choices. */
export type Attempt = SearchResult & { conflict?: readonly Term[] };

/** Finds a value of one JSON type for which all the literals hold. */
export type TypeSolver = (
  literals: readonly Term[],
  place: Place,
  context: SolverContext,
) => Attempt;

export type Sizes = { min: number; max: number };

/** The sizes that the literals leave: of a string, an array or an object. */
export function sizesOf(literals: readonly Term[]): Sizes {
  const sizes = { min: 0, max: Number.POSITIVE_INFINITY };
  for (const literal of literals) {
    if (literal.kind === "minSize") sizes.min = Math.max(sizes.min, literal.limit);
    if (literal.kind === "maxSize") sizes.max = Math.min(sizes.max, literal.limit);
    if (literal.kind !== "not") continue;
    const denied = literal.member;
    if (denied.kind === "minSize") sizes.max = Math.min(sizes.max, denied.limit - 1);
    if (denied.kind === "maxSize") sizes.min = Math.max(sizes.min, denied.limit + 1);
  }
  return sizes;
}

/** The values that the literals rule out one by one. */
export function excludedBy(literals: readonly Term[]): JsonValue[] {
  return literals.flatMap((literal) =>
    literal.kind === "not" && literal.member.kind === "values" ? [...literal.member.values] : [],
  );
}
