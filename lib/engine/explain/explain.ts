import type { CoreNode } from "../schema/core.ts";
import type { Evaluator } from "../validate/evaluate.ts";
import type { ValidatorOptions, Violation } from "../validate/types.ts";

export function explain(
  _root: CoreNode,
  _value: unknown,
  _evaluator: Evaluator,
  options: ValidatorOptions,
): Violation[] {
  return [
    {
      pointer: "",
      code: "invalid",
      message: `${options.subject ?? "The value"} does not match the schema.`,
    },
  ];
}
