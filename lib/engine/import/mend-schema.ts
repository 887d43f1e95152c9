import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonValue, omitKeys } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { SchemaError } from "../schema/error.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import { lowerPrepared } from "../schema/lower.ts";
import { compilePattern } from "../schema/pattern.ts";
import { TYPE_NAMES, TYPES_BY_ALIAS } from "../schema/type-names.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { mapSubschemas } from "../schema/walk.ts";
import { excerptOf } from "../text/phrases.ts";
import type { Dialect } from "./dialects.ts";
import { type Notify, notifyWithin } from "./error.ts";
import { replaceKey } from "./restate.ts";
import { upgradeSchema } from "./upgrade.ts";

type Mend = (schema: SchemaObject, notify: Notify) => SchemaObject;

/** Brings a schema to 2020-12, and mends the slips that have only one plausible reading. */
export function mendSchema(schema: Schema, notify: Notify, assumed?: Dialect): Schema {
  const upgraded = upgradeSchema(schema, assumed);
  for (const { pointer, message } of upgraded.notices) notify(pointer, message);
  return mendEach(upgraded.schema, notify);
}

const MENDS: Mend[] = [
  dropNullKeywords,
  dropUnsetType,
  mendTypeNames,
  mendQuotedNumbers,
  mendQuotedChoices,
  mendEmptyProperties,
  mendExamples,
  mendPatterns,
  dropNullDefault,
];

function mendEach(schema: Schema, notify: Notify): Schema {
  if (!isJsonObject(schema)) return schema;
  // A parent takes its properties' flags before they are mended. The rest comes after the children.
  const withChildren = mapSubschemas(mendRequired(schema, notify), (child) =>
    mendEach(child.schema, notifyWithin(child.pointer, notify)),
  );
  return MENDS.reduce((current, mend) => mend(current, notify), withChildren);
}

/** Lowers a prepared schema as it is written or, if it cannot be, as import would mend it. */
export function lowerMending(written: Schema): { schema: Schema; root: CoreNode } {
  try {
    return { schema: written, root: lowerPrepared(written) };
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    const schema = mendSchema(written, () => {});
    return { schema, root: lowerPrepared(schema) };
  }
}

const DESCRIBING_KEYWORDS = ["title", "description", "examples", "$defs", "$schema", "nullable"];

/** SDKs that dump a typed object write null for every keyword that is not set. */
function dropNullKeywords(schema: SchemaObject, notify: Notify): SchemaObject {
  const unset = Object.keys(schema).filter(
    (key) =>
      schema[key] === null &&
      key !== "const" &&
      (ASSERTING_KEYWORDS.has(key) || DESCRIBING_KEYWORDS.includes(key)),
  );
  for (const keyword of unset) notify(`/${keyword}`, `Removed ${keyword}, which was null.`);
  return unset.length > 0 ? omitKeys(schema, unset) : schema;
}

/** Go writes "" for a type that is not set, and Gemini has a word for it. */
function dropUnsetType(schema: SchemaObject, notify: Notify): SchemaObject {
  const { type } = schema;
  if (typeof type !== "string" || !/^(?:|any|type_unspecified)$/i.test(type)) return schema;
  notify("/type", `Removed the type ${excerptOf(type)}, which stands for any value.`);
  return omitKeys(schema, ["type"]);
}

function mendTypeNames(schema: SchemaObject, notify: Notify): SchemaObject {
  if (schema.type === undefined || TYPE_NAMES.includes(schema.type as string)) return schema;
  const written = [schema.type].flat();
  const types = written.map((name) =>
    typeof name === "object" && name !== null
      ? name
      : (TYPES_BY_ALIAS.get(String(name).toLowerCase()) ?? name),
  );
  const distinct = [...new Set(types)];
  if (distinct.length === written.length && types.every((type, at) => type === written[at])) {
    return schema;
  }
  const type = Array.isArray(schema.type) ? distinct : (distinct[0] ?? null);
  notify("/type", `Read the type ${excerptOf(schema.type)} as ${excerptOf(type)}.`);
  return { ...schema, type };
}

const COUNT_KEYWORD = /^(min|max)(imum|Length|Items|Properties)$/;
const NUMERAL = /^-?(\d{1,15}|\d{1,9}\.\d{1,6})$/;

/** Gemini writes 64-bit counts as strings. */
function mendQuotedNumbers(schema: SchemaObject, notify: Notify): SchemaObject {
  let current = schema;
  for (const [keyword, value] of Object.entries(schema)) {
    if (typeof value !== "string" || !COUNT_KEYWORD.test(keyword)) continue;
    if (!NUMERAL.test(value)) continue;
    notify(`/${keyword}`, `Read ${keyword} "${value}" as a number.`);
    current = { ...current, [keyword]: Number(value) };
  }
  return current;
}

/** Gemini's `enum` holds only strings, whatever the type. As written, no number would pass. */
function mendQuotedChoices(schema: SchemaObject, notify: Notify): SchemaObject {
  if (!Array.isArray(schema.enum)) return schema;
  const types = [schema.type].flat().filter((type) => type !== "null");
  const isNumeric =
    types.length > 0 && types.every((type) => type === "integer" || type === "number");
  const isQuoted = (choice: JsonValue): boolean =>
    typeof choice === "string" && NUMERAL.test(choice);
  if (!isNumeric || !schema.enum.some(isQuoted)) return schema;
  notify("/enum", "Read the quoted choices as numbers.");
  const choices = schema.enum.map((choice) => (isQuoted(choice) ? Number(choice) : choice));
  return { ...schema, enum: [...new Set(choices)] };
}

/** PHP and Lua write an empty map as an empty list. */
function mendEmptyProperties(schema: SchemaObject, notify: Notify): SchemaObject {
  if (!Array.isArray(schema.properties) || schema.properties.length > 0) return schema;
  notify("/properties", "Read the empty list of properties as an empty object.");
  return { ...schema, properties: {} };
}

/** Moves draft-03's `required: true` from each property to its parent's list. */
function mendRequired(schema: SchemaObject, notify: Notify): SchemaObject {
  const listed = Array.isArray(schema.required) ? schema.required : [];
  const required = new Set(listed);
  let current = schema;
  if (typeof schema.required === "boolean") {
    notify("/required", `Removed required: ${schema.required}, since this is not a property.`);
    current = omitKeys(current, ["required"]);
  }
  if (required.size < listed.length) {
    notify("/required", "Removed repeated names from required.");
    current = { ...current, required: [...required] };
  }
  if (!isJsonObject(schema.properties)) return current;

  let hasFlags = false;
  const properties = Object.entries(schema.properties).map(([name, property]) => {
    if (!isJsonObject(property)) return [name, property];
    const flag = property.required;
    if (typeof flag !== "boolean") return [name, property];
    hasFlags = true;
    if (flag) required.add(name);
    const outcome = flag
      ? "Moved required: true to the parent's list."
      : "Removed required: false.";
    notify(appendPointer("", "properties", name, "required"), outcome);
    return [name, omitKeys(property, ["required"])];
  });
  if (!hasFlags) return current;
  current = { ...current, properties: Object.fromEntries(properties) };
  return required.size > 0 ? { ...current, required: [...required] } : current;
}

function mendExamples(schema: SchemaObject, notify: Notify): SchemaObject {
  if (schema.examples === undefined || Array.isArray(schema.examples)) return schema;
  notify("/examples", "Put the single value of examples in a list.");
  return { ...schema, examples: [schema.examples] };
}

function mendPatterns(schema: SchemaObject, notify: Notify): SchemaObject {
  const respell = (written: string, pointer: string): string => {
    const source = portableSource(written);
    if (source !== written) notify(pointer, `Wrote the pattern in JavaScript's syntax: ${source}`);
    return source;
  };
  let current = schema;
  if (typeof schema.pattern === "string") {
    current = { ...current, pattern: respell(schema.pattern, "/pattern") };
  }
  if (!isJsonObject(schema.patternProperties)) return current;
  let patternProperties = schema.patternProperties;
  for (const [written, property] of Object.entries(patternProperties)) {
    const source = respell(written, appendPointer("", "patternProperties", written));
    if (Object.hasOwn(patternProperties, source)) continue;
    patternProperties = replaceKey(patternProperties, written, { [source]: property });
  }
  return { ...current, patternProperties };
}

function portableSource(written: string): string {
  try {
    return compilePattern(written).source;
  } catch {
    // The check that follows rejects the tool, and says what is wrong with the pattern.
    return written;
  }
}

/** Python's `name: str = None` is written as a null default on a type that refuses null. */
function dropNullDefault(schema: SchemaObject, notify: Notify): SchemaObject {
  if (schema.default !== null || !plainlyRefusesNull(schema)) return schema;
  notify("/default", "Removed default: null, since this schema does not accept null.");
  return omitKeys(schema, ["default"]);
}

function plainlyRefusesNull(schema: JsonValue): boolean {
  if (!isJsonObject(schema)) return false;
  if (schema.type !== undefined && ![schema.type].flat().includes("null")) return true;
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) return true;
  const branches = schema.anyOf ?? schema.oneOf;
  return Array.isArray(branches) && branches.every(plainlyRefusesNull);
}
