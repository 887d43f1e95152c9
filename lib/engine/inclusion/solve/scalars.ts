import type { JsonValue } from "../../json/value.ts";
import { holds } from "../formula/holds.ts";
import type { Scalar, Term } from "../formula/terms.ts";
import type { Place } from "../realism/place.ts";
import { found, NONE } from "../results.ts";
import type { Attempt, SolverContext, TypeSolver } from "./context.ts";

export function passesAll(
  literals: readonly Term[],
  value: JsonValue,
  { meter }: SolverContext,
): boolean {
  return literals.every((literal) => holds(literal, value, meter));
}

/** For a type with so few values that each can be tried. */
export function solveAmong(domain: readonly Scalar[]): TypeSolver {
  const values = new Set(domain);
  return (literals, place, context) => firstPassing(values, literals, place, context);
}

/** An enum leaves finitely many values to try, whatever else is asked of them. */
export function listedOr(solveUnlisted: TypeSolver): TypeSolver {
  return (literals, place, context) => {
    const listed = literals.find((literal) => literal.kind === "values");
    return listed
      ? firstPassing(listed.values, literals, place, context)
      : solveUnlisted(literals, place, context);
  };
}

function firstPassing(
  values: ReadonlySet<Scalar>,
  literals: readonly Term[],
  place: Place,
  context: SolverContext,
): Attempt {
  for (const value of values) {
    if (!passesAll(literals, value, context)) continue;
    const preferred = place.examples.find(
      (example) => values.has(example as Scalar) && passesAll(literals, example, context),
    );
    return found(preferred ?? value);
  }
  return NONE;
}
