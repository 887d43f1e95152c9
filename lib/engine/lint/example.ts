import type { Contract } from "../contract/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";

/** A closed object schema, to keep the rules' examples short. */
export function objectOf(properties: JsonObject, keywords: JsonObject = {}): SchemaObject {
  return { type: "object", properties, additionalProperties: false, ...keywords };
}

export function exampleTool(
  name: string,
  description: string,
  properties: JsonObject = {},
  fields: Partial<Contract> = {},
): Contract {
  return { name, description, inputSchema: objectOf(properties), ...fields };
}
