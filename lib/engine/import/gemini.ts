import { isJsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import type { Notify } from "./error.ts";
import { replaceKey } from "./restate.ts";

/** Gemini's schema is a protocol buffer, whose SDKs write each field under its own name. */
const KEYWORDS = new Map([
  ["any_of", "anyOf"],
  ["additional_properties", "additionalProperties"],
  ["min_items", "minItems"],
  ["max_items", "maxItems"],
  ["min_length", "minLength"],
  ["max_length", "maxLength"],
  ["min_properties", "minProperties"],
  ["max_properties", "maxProperties"],
]);

/** Gives Gemini's keywords their standard names. A validator would ignore them otherwise. */
export function restateGeminiKeywords(schema: SchemaObject, notify: Notify): SchemaObject {
  let current = schema;
  const rename = (written: string, keyword: string, value = schema[written]): void => {
    if (value === undefined || keyword in schema) return;
    notify(`/${written}`, `Read ${written} as ${keyword}.`);
    current = replaceKey(current, written, { [keyword]: value });
  };
  for (const [written, keyword] of KEYWORDS) rename(written, keyword);
  if (isJsonObject(schema.defs)) rename("defs", "$defs");
  if (typeof schema.ref === "string" && schema.ref.startsWith("#/defs/")) {
    rename(
      "ref",
      "$ref",
      schema.ref.replace("#/defs/", () => "#/$defs/"),
    );
  }
  return current;
}
