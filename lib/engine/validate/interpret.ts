import type { ContractContext } from "../contract/types.ts";
import { explain } from "../explain/explain.ts";
import type { CoreNode } from "../schema/core.ts";
import { LIMITS } from "../schema/limits.ts";
import { lowerSchema } from "../schema/lower.ts";
import { UndecidedError } from "../schema/meter.ts";
import type { Schema } from "../schema/types.ts";
import { shorten } from "../text/phrases.ts";
import { Evaluator } from "./evaluate.ts";
import type { ValidationResult, Validator, ValidatorOptions } from "./types.ts";

/** What `compileSchema` answers, without loading Ajv: for a schema that checks only a few values. */
export function interpretSchema(
  schema: Schema,
  options?: ContractContext & ValidatorOptions,
): Validator {
  return interpretNode(lowerSchema(schema, options), options);
}

export function interpretNode(root: CoreNode, options: ValidatorOptions = {}): Validator {
  return (value) => settle(root, value, options, false);
}

/** `isRejected` saves working the verdict out again when Ajv's code has already reached it. */
export function settle(
  root: CoreNode,
  value: unknown,
  options: ValidatorOptions,
  isRejected: boolean,
): ValidationResult {
  try {
    const evaluator = isRejected ? new Evaluator() : rejectingEvaluator(root, value, options);
    if (evaluator === undefined) return { valid: true, violations: [] };
    const violations = explain(root, value, evaluator, options);
    if (violations.length > 0) return { valid: false, violations };
    // Ajv counts a key whose value is `undefined`, which JSON does not carry.
    if (isRejected) return settle(root, value, options, false);
    const message = `${options.subject ?? "The value"} must match the schema.`;
    return { valid: false, violations: [{ pointer: "", code: "invalid", message }] };
  } catch (error) {
    // A deep value under a long chain of references can use up the stack within both limits.
    if (error instanceof RangeError) return cannotValidate("The value is nested too deeply.");
    if (error instanceof UndecidedError) return cannotValidate(error.message);
    throw error;
  }
}

/** A value that is valid only if an integer beyond 2^53 is taken at its word is rejected too. */
function rejectingEvaluator(
  root: CoreNode,
  value: unknown,
  options: ValidatorOptions,
): Evaluator | undefined {
  const evaluator = new Evaluator();
  if (!evaluator.accepts(root, value)) return evaluator;
  if (!evaluator.metUnsafeInteger || options.allowsUnsafeIntegers) return undefined;
  const wary = new Evaluator({ refusesUnsafeIntegers: true });
  return wary.accepts(root, value) ? undefined : wary;
}

/** A verdict that is out of reach counts as a refusal. */
export function cannotValidate(reason: string): ValidationResult {
  const message = shorten(reason, LIMITS.messageCharacters);
  return { valid: false, violations: [{ pointer: "", code: "cannot-validate", message }] };
}
