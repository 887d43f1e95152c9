import { LRUCache } from "lru-cache";
import type { ContractContext } from "../contract/types.ts";
import { lowerPrepared, prepareSchema } from "../schema/lower.ts";
import type { Schema } from "../schema/types.ts";
import { ajvValidatorOf } from "./ajv.ts";
import { settle } from "./interpret.ts";
import type { Validator, ValidatorOptions } from "./types.ts";

/** A validator takes some tens of bytes for each character of its schema. */
const compiled = new LRUCache<string, Validator>({
  max: 2_000,
  maxSize: 2_500_000,
  sizeCalculation: (_validator, key) => key.length,
});

/**
 * A validator for any 2020-12 schema, or a `SchemaError`. Ajv's generated code passes valid
 * payloads; the evaluator that reads the same lowered form confirms and explains the rest.
 */
export function compileSchema(
  schema: Schema,
  options: ContractContext & ValidatorOptions = {},
): Validator {
  const { subject, neverInvent, isTerse, allowsUnsafeIntegers } = options;
  const key = JSON.stringify([
    prepareSchema(schema, options),
    { subject, neverInvent, isTerse, allowsUnsafeIntegers },
  ]);
  let validator = compiled.get(key);
  if (validator === undefined) {
    // Built from a copy, so that a caller who edits the schema later cannot change what is cached.
    validator = build(...(JSON.parse(key) as Parameters<typeof build>));
    compiled.set(key, validator);
  }
  return validator;
}

function build(schema: Schema, options: ValidatorOptions): Validator {
  const root = lowerPrepared(schema);
  return ajvValidatorOf(root, (value, isRejected) => settle(root, value, options, isRejected));
}
