import { isJsonObject, type JsonValue, jsonEqual, setOwn } from "../json/value.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import type { SchemaObject } from "../schema/types.ts";
import { subschemasOf } from "../schema/walk.ts";

/** Each of these keywords reads the others of its group that stand beside it. */
const GROUPS = [
  ["properties", "patternProperties", "additionalProperties"],
  ["prefixItems", "items"],
  ["contains", "minContains", "maxContains"],
  ["if", "then", "else"],
];
const SEALS = { unevaluatedProperties: "object", unevaluatedItems: "array" };
const UNEVALUATED = Object.keys(SEALS);

/**
 * One schema that means what a use meant with its reference to the type. The use's wording wins.
 * Its rules stand beside the type's where that changes neither, and under `allOf` otherwise.
 */
export function mergeUse(use: SchemaObject, type: SchemaObject): SchemaObject {
  const merged = { ...type };
  const apart: SchemaObject = {};
  for (const [keyword, value] of Object.entries(use)) {
    const joined = ASSERTING_KEYWORDS.has(keyword) ? joinRule(keyword, use, type) : value;
    if (joined === undefined) apart[keyword] = value;
    else setOwn(merged, keyword, joined);
  }
  if (Object.keys(apart).length === 0) return merged;
  return { ...merged, allOf: [merged.allOf ?? [], hiddenFromSeals(apart, type)].flat() };
}

/**
 * What the use declares must not count as evaluated for the type's `unevaluated*`, and `not`
 * passes nothing on. For the kind of value that the type leaves unsealed, it must still count.
 */
function hiddenFromSeals(rules: SchemaObject, type: SchemaObject): SchemaObject {
  const evaluates = subschemasOf(rules).length > 0 || "$dynamicRef" in rules;
  if (!evaluates || !isSealed(type)) return rules;
  const hidden = { not: { not: rules } };
  const takes = (kind: string): boolean => [type.type ?? kind].flat().includes(kind);
  const [, unsealed] =
    Object.entries(SEALS).find(([keyword, kind]) => !(keyword in type) && takes(kind)) ?? [];
  return unsealed ? { if: { type: unsealed }, then: rules, else: hidden } : hidden;
}

function isSealed(type: SchemaObject): boolean {
  return UNEVALUATED.some((keyword) => keyword in type);
}

/** The value of one of the use's keywords that holds for both. Undefined if there is none. */
function joinRule(keyword: string, use: SchemaObject, type: SchemaObject): JsonValue | undefined {
  const [ofUse, ofType] = [use[keyword], type[keyword]];
  // The type's own leaves nothing unevaluated for the use's.
  if (UNEVALUATED.includes(keyword)) return ofType ?? ofUse;
  if (keyword === "required" && Array.isArray(ofUse) && Array.isArray(ofType)) {
    return [...new Set([...ofType, ...ofUse])];
  }

  const group = GROUPS.find((members) => members.includes(keyword)) ?? [keyword];
  if (group.every((member) => jsonEqual(use[member], type[member]))) return ofUse;
  const holdsSubschemas = group.some((member) => holdsSubschemasUnder(use, member));
  if (isSealed(type) && (holdsSubschemas || keyword === "$dynamicRef")) return undefined;
  if (group.every((member) => !(member in type))) return ofUse;

  const hasOnlyFields = (schema: SchemaObject): boolean =>
    group.every((member) => member === "properties" || !(member in schema));
  if (keyword !== "properties" || !hasOnlyFields(use) || !hasOnlyFields(type)) return undefined;
  if (!isJsonObject(ofUse) || !isJsonObject(ofType)) return undefined;
  const sharesField = Object.keys(ofUse).some((name) => Object.hasOwn(ofType, name));
  return sharesField ? undefined : { ...ofType, ...ofUse };
}

function holdsSubschemasUnder(schema: SchemaObject, keyword: string): boolean {
  return subschemasOf(schema).some((child) => child.keyword === keyword);
}
