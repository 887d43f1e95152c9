import type { Evaluator } from "../validate/evaluate.ts";
import type { Applicable, Rule } from "./applicable.ts";
import type { Place } from "./place.ts";
import type { Report } from "./report.ts";

/** One rejected value, while its violations are being worked out. */
export interface Visit<Value = unknown> {
  value: Value;
  place: Place;
  applicable: Applicable;
  evaluator: Evaluator;
  report: Report;
  /** Whether the value is null or "", in a field that could have been left out. */
  isNeedlessBlank: boolean;
  /** Explains one property or item that the rules reject. */
  descend(segment: string | number, rules: readonly Rule[]): void;
}
