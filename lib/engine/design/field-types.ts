import { getAtPointer, withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonValue, omitKeys } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { listOr, objectOr, stringsOr, withKey } from "./object-edits.ts";

export const FIELD_KINDS = [
  "string",
  "number",
  "integer",
  "boolean",
  "choice",
  "array",
  "object",
  "any",
] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

export type FieldType = { kind: FieldKind } | { kind: "reference"; reference: string };

const NUMBER_KEYWORDS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
];
const KEYWORDS_OF_KIND: Record<FieldKind, string[]> = {
  string: ["minLength", "maxLength", "pattern", "format"],
  number: NUMBER_KEYWORDS,
  integer: NUMBER_KEYWORDS,
  boolean: [],
  choice: ["enum"],
  array: ["items", "prefixItems", "minItems", "maxItems", "uniqueItems"],
  object: ["properties", "required", "additionalProperties", "unevaluatedProperties"],
  any: [],
};
const TYPE_KEYWORDS = [
  "type",
  "$ref",
  "anyOf",
  "oneOf",
  "const",
  ...Object.values(KEYWORDS_OF_KIND).flat(),
];

/** The keywords in which an object's rules between fields are written. */
export const RULE_KEYWORDS = [
  "if",
  "then",
  "else",
  "dependentRequired",
  "dependentSchemas",
  "oneOf",
  "anyOf",
  "allOf",
  "not",
];

/** These judge a value of any type, so beside them it is not enough to add "null" to `type`. */
const KEYWORDS_THAT_JUDGE_NULL = ["$ref", "const", "oneOf", "anyOf", "allOf", "not"];

const STARTING_SCHEMAS: Partial<Record<FieldKind, SchemaObject>> = {
  choice: { type: "string", enum: ["first", "second"] },
  array: { type: "array", items: { type: "string" } },
  object: { type: "object", properties: {}, additionalProperties: false },
  any: {},
};

function isNullSchema(schema: JsonValue): boolean {
  return objectOr(schema).type === "null";
}

/**
 * Where a field's type is written, relative to the field. Generators spell "X or null" as a union
 * of two, and then the type is the branch that is not null.
 */
export function typePointerOf(field: Schema): string {
  const branches = listOr(objectOr(field).anyOf);
  if (branches.length !== 2 || branches.filter(isNullSchema).length !== 1) return "";
  return `/anyOf/${branches.findIndex((branch) => !isNullSchema(branch))}`;
}

function typeSchemaOf(field: Schema): SchemaObject {
  return objectOr(getAtPointer(field, typePointerOf(field)));
}

/** Undefined for what the form has no control for, such as a union of two types. */
export function readFieldType(field: Schema): FieldType | undefined {
  if (field === false) return undefined;
  const schema = typeSchemaOf(field);
  if (typeof schema.$ref === "string") return { kind: "reference", reference: schema.$ref };
  if (Array.isArray(schema.enum)) return { kind: "choice" };
  const types = stringsOr([schema.type ?? []].flat()).filter((type) => type !== "null");
  const kind = FIELD_KINDS.find((candidate) => types.length === 1 && candidate === types[0]);
  if (kind) return { kind };
  const isConstrained = [...TYPE_KEYWORDS, "allOf"].some((keyword) => keyword in schema);
  return isConstrained ? undefined : { kind: "any" };
}

/** Drops the old type's constraints. Descriptions and keywords of no type stay, in their order. */
export function setFieldType(field: Schema, type: FieldType): Schema {
  const present = typeSchemaOf(field);
  const kept = type.kind === "reference" ? [] : KEYWORDS_OF_KIND[type.kind];
  const start =
    type.kind === "reference"
      ? { $ref: type.reference }
      : (STARTING_SCHEMAS[type.kind] ?? { type: type.kind });
  const dropped = TYPE_KEYWORDS.filter((keyword) => !kept.includes(keyword) && !(keyword in start));
  const written = kept.filter((keyword) => keyword in present);
  const retyped = { ...omitKeys(present, dropped), ...omitKeys(start, written) };
  const result = withValueAt(objectOr(field), typePointerOf(field), retyped);
  return setNullable(result, isNullable(field) && type.kind !== "any");
}

/** Where a field has both a type and a list of choices, null has to be in both. */
export function isNullable(field: Schema): boolean {
  if (typePointerOf(field) !== "") return true;
  const { type, enum: choices } = objectOr(field);
  const isNullTyped = listOr(type).includes("null");
  if (!Array.isArray(choices)) return isNullTyped;
  return choices.includes(null) && (isNullTyped || type === undefined);
}

export function setNullable(field: SchemaObject, nullable: boolean): SchemaObject {
  if (isNullable(field) === nullable) return field;
  if (typePointerOf(field) !== "") return { ...typeSchemaOf(field), ...omitKeys(field, ["anyOf"]) };
  const judgesNull = KEYWORDS_THAT_JUDGE_NULL.some((keyword) => keyword in field);
  if (nullable && (field.type === undefined || judgesNull)) {
    const annotations = omitKeys(field, [...TYPE_KEYWORDS, ...RULE_KEYWORDS]);
    return { anyOf: [omitKeys(field, Object.keys(annotations)), { type: "null" }], ...annotations };
  }
  const toggle = (values: JsonValue[], member: JsonValue): JsonValue[] => [
    ...values.filter((value) => value !== member),
    ...(nullable ? [member] : []),
  ];
  const types = toggle([field.type ?? []].flat(), "null");
  const result = withKey(field, "type", types.length > 1 ? types : types[0]);
  return Array.isArray(field.enum) ? { ...result, enum: toggle(field.enum, null) } : result;
}

/** What a field says that the form has no control for. Edits leave it as it is. */
export function keywordsBeyondForm(field: Schema): string[] {
  const type = readFieldType(field);
  const schema = {
    ...omitKeys(objectOr(field), typePointerOf(field) ? ["anyOf"] : []),
    ...typeSchemaOf(field),
  };
  const ofType =
    type?.kind === "reference" ? ["$ref"] : type && ["type", ...KEYWORDS_OF_KIND[type.kind]];
  const shown = ["description", "default", ...(ofType ?? ["anyOf", "oneOf"])];
  const isTooRich = (keyword: string): boolean =>
    keyword === "prefixItems" || (/.Properties$/.test(keyword) && isJsonObject(schema[keyword]));
  return Object.keys(schema).filter((keyword) => !shown.includes(keyword) || isTooRich(keyword));
}
