import type { Schema, SchemaObject } from "../../schema/types.ts";
import { compileSchema } from "../../validate/compile.ts";
import type { ValidationResult, ValidatorOptions } from "../../validate/types.ts";

export const text = { type: "string" };

export function object(properties: SchemaObject, rules: SchemaObject = {}): SchemaObject {
  return { type: "object", properties, ...rules };
}

export function closed(properties: SchemaObject, required: string[] = []): SchemaObject {
  return object(properties, { required, additionalProperties: false });
}

/** Each violation as "pointer code: message". */
export function linesOf({ violations }: ValidationResult): string[] {
  return violations.map(({ pointer, code, message }) => `${pointer} ${code}: ${message}`);
}

export function explained(schema: Schema, value: unknown, options?: ValidatorOptions): string[] {
  return linesOf(compileSchema(schema, options)(value));
}
