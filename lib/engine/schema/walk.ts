import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue, setOwn } from "../json/value.ts";
import type { Schema, SchemaObject } from "./types.ts";

/**
 * Where subschemas live. Walking by this table is what tells a parameter named `type` from the
 * keyword, and a `$ref` from a value inside `default` that only looks like one.
 */
const SUBSCHEMA_KEYWORDS = new Map<string, "one" | "list" | "map">([
  ["$defs", "map"],
  ["definitions", "map"],
  ["properties", "map"],
  ["patternProperties", "map"],
  ["dependentSchemas", "map"],
  ["allOf", "list"],
  ["anyOf", "list"],
  ["oneOf", "list"],
  ["prefixItems", "list"],
  ["additionalProperties", "one"],
  ["unevaluatedProperties", "one"],
  ["propertyNames", "one"],
  ["items", "one"],
  ["unevaluatedItems", "one"],
  ["contains", "one"],
  ["contentSchema", "one"],
  ["not", "one"],
  ["if", "one"],
  ["then", "one"],
  ["else", "one"],
]);

export interface Subschema {
  schema: Schema;
  /** Relative to the parent, such as "/properties/amount". */
  pointer: string;
  keyword: string;
  /** The name or index under the keyword, where it holds several. */
  key?: string | number;
}

export function isSchema(value: unknown): value is Schema {
  return typeof value === "boolean" || isJsonObject(value);
}

/** A copy with each direct subschema replaced, keys in their order. */
export function mapSubschemas(
  schema: SchemaObject,
  replace: (child: Subschema) => Schema,
): SchemaObject {
  const visit = (value: JsonValue, keyword: string, key?: string | number): JsonValue => {
    if (!isSchema(value)) return value;
    const pointer = key === undefined ? `/${keyword}` : appendPointer("", keyword, key);
    return replace({ schema: value, pointer, keyword, key });
  };
  const visitKeyword = (value: JsonValue, keyword: string): JsonValue => {
    const shape = SUBSCHEMA_KEYWORDS.get(keyword);
    if (shape === "one") return visit(value, keyword);
    if (shape === "list" && Array.isArray(value)) {
      return value.map((item, index) => visit(item, keyword, index));
    }
    if (shape === "map" && isJsonObject(value)) {
      return mapValues(value, (item, key) => visit(item, keyword, key));
    }
    return value;
  };
  return mapValues(schema, visitKeyword);
}

function mapValues(
  object: JsonObject,
  replace: (value: JsonValue, key: string) => JsonValue,
): JsonObject {
  const copy: JsonObject = {};
  for (const key of Object.keys(object)) setOwn(copy, key, replace(object[key] as JsonValue, key));
  return copy;
}

/** The direct subschemas, in document order. */
export function subschemasOf(schema: Schema): Subschema[] {
  const children: Subschema[] = [];
  if (typeof schema === "boolean") return children;
  for (const keyword of Object.keys(schema)) {
    const shape = SUBSCHEMA_KEYWORDS.get(keyword);
    const value = schema[keyword];
    if (shape === undefined || value === undefined) continue;
    if (shape === "one") {
      if (isSchema(value)) children.push({ schema: value, pointer: `/${keyword}`, keyword });
      continue;
    }
    for (const [key, item] of membersOf(value, shape)) {
      if (!isSchema(item)) continue;
      children.push({ schema: item, pointer: appendPointer("", keyword, key), keyword, key });
    }
  }
  return children;
}

function membersOf(
  value: JsonValue,
  shape: "list" | "map",
): Iterable<[string | number, JsonValue]> {
  if (shape === "list") return Array.isArray(value) ? value.entries() : [];
  return isJsonObject(value) ? Object.entries(value) : [];
}

/** Visits every object schema in a document, parents first. References are not followed. */
export function walkSchema(
  schema: Schema,
  visit: (schema: SchemaObject, pointer: string) => void,
  pointer = "",
): void {
  if (!isJsonObject(schema)) return;
  visit(schema, pointer);
  for (const child of subschemasOf(schema)) {
    walkSchema(child.schema, visit, pointer + child.pointer);
  }
}

/** Whether a test holds for any object schema in a document. References are not followed. */
export function someSubschema(schema: Schema, test: (schema: SchemaObject) => boolean): boolean {
  if (!isJsonObject(schema)) return false;
  return test(schema) || subschemasOf(schema).some((child) => someSubschema(child.schema, test));
}

/** Rewrites every object schema in a document, children first. References are not followed. */
export function transformSchema(
  schema: Schema,
  rewrite: (schema: SchemaObject, pointer: string) => Schema,
  pointer = "",
): Schema {
  if (!isJsonObject(schema)) return schema;
  const withChildren = mapSubschemas(schema, (child) =>
    transformSchema(child.schema, rewrite, pointer + child.pointer),
  );
  return rewrite(withChildren, pointer);
}
