import { dialectOf, ignoresReferenceSiblings } from "../import/dialects.ts";
import { isJsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import type { Place, SchemaDocument } from "./places.ts";

const COMPOSING = ["$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas", "dependencies"];

export function isComposed(schema: SchemaObject): boolean {
  return COMPOSING.some((keyword) => keyword in schema);
}

export function saysWhatElseIsAllowed(schema: SchemaObject): boolean {
  const keywords = ["additionalProperties", "unevaluatedProperties", "propertyNames"];
  return keywords.some((keyword) => schema[keyword] !== undefined) || schema.maxProperties === 0;
}

/** Draft-07 and earlier ignore the keywords of 2019-09, and whatever stands beside a `$ref`. */
export function isOldDraft({ root }: SchemaDocument): boolean {
  const dialect = isJsonObject(root) ? dialectOf(root.$schema) : undefined;
  return dialect !== undefined && ignoresReferenceSiblings(dialect);
}

/** `additionalProperties` cannot see the fields that a branch declares. */
export function closingKeywordFor({ schema, document }: Place): string | undefined {
  if (!isComposed(schema)) return "additionalProperties";
  return isOldDraft(document) ? undefined : "unevaluatedProperties";
}
