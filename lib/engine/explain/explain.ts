import { isJsonObject, type JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { UndecidedError } from "../schema/meter.ts";
import type { Evaluator } from "../validate/evaluate.ts";
import type { ValidatorOptions, Violation } from "../validate/types.ts";
import { Applicable, type Rule } from "./applicable.ts";
import { explainItems } from "./arrays.ts";
import { explainCombinators } from "./combinators.ts";
import { explainFields } from "./objects.ts";
import { type Place, placeOf, ROOT } from "./place.ts";
import { Report } from "./report.ts";
import { brokenConstraint, wrongKind } from "./values.ts";
import type { Visit } from "./visit.ts";

/** Enough to put what was found into words, after the search has used up its own steps. */
const STEPS_TO_FINISH = 200_000;

/** The violations of a value that the evaluator has rejected. There is always at least one. */
export function explain(
  root: CoreNode,
  value: unknown,
  evaluator: Evaluator,
  options: ValidatorOptions,
): Violation[] {
  const report = new Report(options);

  const explainValue = (
    rules: readonly Rule[],
    value: unknown,
    place: Place,
    isOptional: () => boolean,
  ): void => {
    const applicable = new Applicable(rules, value, place, evaluator);
    const descend: Visit["descend"] = (segment, inner) => {
      const child = (value as Record<string | number, unknown>)[segment];
      if (report.isFull || inner.every(({ node }) => evaluator.accepts(node, child))) return;
      const canBeLeftOut = (): boolean =>
        typeof segment === "string" && !applicable.requires(segment);
      explainValue(inner, child, placeOf(place, segment), canBeLeftOut);
    };
    explainVisit({ value, place, applicable, evaluator, report, isOptional, descend });
  };

  try {
    explainValue([{ node: root }], value, ROOT, () => false);
  } catch (error) {
    // The verdict stands, and so does what was found before the steps ran out.
    if (!(error instanceof UndecidedError)) throw error;
    evaluator.meter.remaining = STEPS_TO_FINISH;
  }
  const violations = report.finish();
  if (violations.length > 0) return violations;
  return [
    { pointer: "", code: "invalid", message: `${report.nameOf(ROOT)} must match the schema.` },
  ];
}

function explainVisit(visit: Visit): void {
  const { value, report } = visit;
  const ofKind = wrongKind(visit);
  if (ofKind) {
    report.add(ofKind);
    return;
  }
  const ofConstraint = brokenConstraint(visit);
  if (ofConstraint) report.add(ofConstraint);
  explainCombinators(visit);
  if (Array.isArray(value)) explainItems(visit as Visit<unknown[]>);
  else if (isJsonObject(value)) explainFields(visit as Visit<JsonObject>);
}
