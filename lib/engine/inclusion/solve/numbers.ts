import { atomOf, type Term } from "../formula/terms.ts";
import { numberFor } from "../realism/names.ts";
import type { Place } from "../realism/place.ts";
import { found, NONE, unknown } from "../results.ts";
import type { SearchResult } from "../types.ts";
import { excludedBy, type SolverContext } from "./context.ts";
import { type Edge, Grid } from "./grid.ts";
import { passesAll } from "./scalars.ts";

interface NumberRules {
  lower?: Edge;
  upper?: Edge;
  divisors: number[];
  nonDivisors: number[];
}

/** Multiples to try, besides one for each excluded value. Runs of failures are far shorter. */
const SPARE_TRIES = 200;
/** A double holds about 16 digits, so a finer grid than this adds no values. */
const FINER_GRIDS = 18;

const NOT_A_DOUBLE = unknown("The only numbers that would settle it have too many digits.");

/**
 * Proofs hold for all decimals. A value that is found is a double that reads back as the decimal,
 * so that every JSON parser agrees on what it is.
 */
export function solveNumber(
  literals: readonly Term[],
  place: Place,
  context: SolverContext,
): SearchResult {
  const rules = rulesOf(literals);
  const { lower, upper } = rules;
  const passes = (value: number): boolean => passesAll(literals, value, context);
  if (lower && upper && lower.limit >= upper.limit) {
    return passes(lower.limit) ? found(lower.limit) : NONE;
  }

  const moved = [lower, upper].find((edge) => edge && place.isMovedBound(edge.limit));
  const examples = place.examples.filter((example) => typeof example === "number");
  const suggestions = moved ? [moved.limit] : [...examples, numberFor(place.name)];
  const suggested = suggestions.find(passes);
  if (suggested !== undefined) return found(suggested);

  const wanted = suggestions[0] as number;
  const start = Math.min(Math.max(wanted, lower?.limit ?? wanted), upper?.limit ?? wanted);
  const tries = SPARE_TRIES + 8 * excludedBy(literals).length;
  const searchGrid = (grid: Grid): SearchResult => {
    context.meter.spend(40);
    if (rules.nonDivisors.some((divisor) => grid.isWithinMultiplesOf(divisor))) return NONE;
    let isComplete = true;
    let count = 0;
    for (const value of grid.pointsAround(start, lower, upper)) {
      context.meter.spend(10);
      if (value !== undefined && passes(value)) return found(value);
      isComplete &&= value !== undefined;
      if (++count > tries) return NOT_A_DOUBLE;
    }
    return isComplete ? NONE : NOT_A_DOUBLE;
  };

  const step = Grid.ofCommonMultiples(rules.divisors);
  const onStep = step ? searchGrid(step) : NOT_A_DOUBLE;
  if (onStep.outcome !== "unknown") return onStep;
  for (const grid of step ? step.coarsenedFor(start) : Grid.refinedFrom(start, FINER_GRIDS)) {
    const result = searchGrid(grid);
    if (result.outcome === "found") return result;
  }
  return NOT_A_DOUBLE;
}

function rulesOf(literals: readonly Term[]): NumberRules {
  const rules: NumberRules = { divisors: [], nonDivisors: [] };
  for (const literal of literals) {
    const atom = atomOf(literal);
    const isDenied = atom !== literal;
    if (atom.kind === "multipleOf") {
      (isDenied ? rules.nonDivisors : rules.divisors).push(atom.divisor);
    } else if (atom.kind === "minimum" || atom.kind === "maximum") {
      const edge = { limit: atom.limit, isExclusive: atom.isExclusive !== isDenied };
      if ((atom.kind === "minimum") !== isDenied) rules.lower = tighter(rules.lower, edge, 1);
      else rules.upper = tighter(rules.upper, edge, -1);
    }
  }
  return rules;
}

function tighter(current: Edge | undefined, edge: Edge, inwards: 1 | -1): Edge {
  if (!current) return edge;
  if (current.limit === edge.limit) return edge.isExclusive ? edge : current;
  return edge.limit * inwards > current.limit * inwards ? edge : current;
}
