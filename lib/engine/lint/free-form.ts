import { isJsonObject, type JsonValue } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { propertiesOf, requiredOf, typesOf } from "./places.ts";

const STRUCTURE = [
  ...["$ref", "$dynamicRef", "allOf", "anyOf", "oneOf", "if", "enum", "const"],
  ...["patternProperties", "items", "prefixItems"],
];

function acceptsAnything(schema: JsonValue | undefined): boolean {
  return isJsonObject(schema) ? Object.keys(schema).length === 0 : schema !== false;
}

/** Whether a schema accepts any object, and says nothing of what one should hold. */
export function isFreeForm(schema: SchemaObject): boolean {
  return (
    (schema.type === undefined || typesOf(schema).includes("object")) &&
    Object.keys(propertiesOf(schema)).length + requiredOf(schema).length === 0 &&
    acceptsAnything(schema.additionalProperties) &&
    acceptsAnything(schema.unevaluatedProperties) &&
    schema.maxProperties !== 0 &&
    STRUCTURE.every((keyword) => schema[keyword] === undefined)
  );
}
