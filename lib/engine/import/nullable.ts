import { type JsonObject, omitKeys } from "../json/value.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import type { SchemaObject } from "../schema/types.ts";
import type { Notify } from "./error.ts";

/** Keywords that can shut null out whatever `type` says. */
const APPLIES_TO_NULL = ["$ref", "$dynamicRef", "allOf", "anyOf", "oneOf", "not", "if", "const"];

/** Turns OpenAPI's `nullable` flag into a schema that admits null. */
export function restateNullable(
  schema: SchemaObject,
  { isUnionBranch, notify }: { isUnionBranch: boolean; notify: Notify },
): SchemaObject {
  // In YAML, an unquoted null is no longer the name of a type.
  if (isUnionBranch && schema.type === null && Object.keys(schema).length === 1) {
    notify("/type", 'Read the type null as "null".');
    return { type: "null" };
  }
  if (typeof schema.nullable !== "boolean") return schema;
  const rest = omitKeys(schema, ["nullable"]);
  if (!schema.nullable) {
    notify("/nullable", "Removed nullable: false, which has no effect.");
    return rest;
  }

  const asserting = Object.keys(rest).filter((keyword) => ASSERTING_KEYWORDS.has(keyword));
  // OpenAPI 3.0 has no null type, so generators write a union's null branch as a bare flag.
  if (asserting.length === 0 && isUnionBranch) {
    notify("/nullable", "Read a branch that says only nullable as the type null.");
    return { ...rest, type: "null" };
  }
  if (!APPLIES_TO_NULL.some((keyword) => keyword in rest)) {
    const widened = ["type", "enum"].filter((keyword) => keyword in rest).join(" and ");
    notify(
      "/nullable",
      widened
        ? `Replaced nullable by adding null to ${widened}.`
        : "Removed nullable from a schema that already admits null.",
    );
    return withNullListed(rest);
  }

  notify("/nullable", "Replaced nullable by a union with the type null.");
  const nullBranch = { type: "null" };
  if (asserting.length === 1 && Array.isArray(rest.anyOf)) {
    return { ...rest, anyOf: [...rest.anyOf, nullBranch] };
  }
  const description = omitKeys(rest, asserting);
  return { ...description, anyOf: [omitKeys(rest, Object.keys(description)), nullBranch] };
}

function withNullListed(schema: SchemaObject): SchemaObject {
  const result: JsonObject = { ...schema };
  const types = [schema.type ?? []].flat();
  if (types.length > 0 && !types.includes("null")) result.type = [...types, "null"];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) {
    result.enum = [...schema.enum, null];
  }
  return result;
}
