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
import { withBlankNoted } from "./slips.ts";
import { brokenConstraint, wrongKind } from "./values.ts";
import type { Visit } from "./visit.ts";

/** Enough to put what was found into words, after the search has used up its own steps. */
const STEPS_TO_FINISH = 200_000;

/** The violations of a value that has been rejected. Throws if the steps run out before one is found. */
export function explain(
  root: CoreNode,
  value: unknown,
  evaluator: Evaluator,
  options: ValidatorOptions,
): Violation[] {
  const report = new Report(options);
  try {
    new RejectedValue([{ node: root }], value, ROOT, evaluator, report).explain();
  } catch (error) {
    if (!(error instanceof UndecidedError) || report.isEmpty) throw error;
    evaluator.meter.remaining = STEPS_TO_FINISH;
  }
  return report.finish();
}

class RejectedValue implements Visit {
  readonly applicable: Applicable;

  constructor(
    rules: readonly Rule[],
    readonly value: unknown,
    readonly place: Place,
    readonly evaluator: Evaluator,
    readonly report: Report,
    readonly isNeedlessBlank = false,
  ) {
    this.applicable = new Applicable(rules, value, place, evaluator);
  }

  explain(): void {
    const ofKind = wrongKind(this);
    if (ofKind) {
      this.report.add(withBlankNoted(ofKind, this));
      return;
    }
    const ofConstraint = brokenConstraint(this);
    if (ofConstraint) this.report.add(withBlankNoted(ofConstraint, this));
    explainCombinators(this);
    if (Array.isArray(this.value)) explainItems(this as Visit<unknown[]>);
    else if (isJsonObject(this.value)) explainFields(this as Visit<JsonObject>);
  }

  descend(segment: string | number, rules: readonly Rule[]): void {
    if (this.report.isFull) return;
    const child = (this.value as Record<string | number, unknown>)[segment];
    const isBlank = typeof segment === "string" && (child === null || child === "");
    const isNeedlessBlank = isBlank && this.applicable.canDoWithout(segment);
    const place = placeOf(this.place, segment);
    new RejectedValue(rules, child, place, this.evaluator, this.report, isNeedlessBlank).explain();
  }
}
