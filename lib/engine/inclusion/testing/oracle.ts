import { registerSchema, unregisterSchema, validate } from "@hyperjump/json-schema/draft-2020-12";
import type { JsonValue } from "../../json/value.ts";
import type { Schema } from "../../schema/types.ts";

const ADDRESS = "https://example.com/inclusion";

/** A validator that shares no code with ours. It does not assert formats. */
export async function oracleFor(schema: Schema): Promise<(value: JsonValue) => boolean> {
  registerSchema(schema, ADDRESS, "https://json-schema.org/draft/2020-12/schema");
  try {
    const check = await validate(ADDRESS);
    return (value) => check(value).valid;
  } finally {
    unregisterSchema(ADDRESS);
  }
}
