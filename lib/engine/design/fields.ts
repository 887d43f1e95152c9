import { appendPointer, getAtPointer, withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonValue, omitKeys } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { isSchema, subschemasOf } from "../schema/walk.ts";
import { pointerOfFragment } from "../shared/references.ts";
import { objectOr, stringsOr, withKey, withKeyUnlessEmpty } from "./object-edits.ts";

export interface Field {
  name: string;
  schema: Schema;
  required: boolean;
}

/** Keywords whose subschemas speak of the same object as their parent. */
const IN_PLACE = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"];

export function readFields(schema: SchemaObject): Field[] {
  const required = stringsOr(schema.required);
  return Object.entries(objectOr(schema.properties)).flatMap(([name, field]) =>
    isSchema(field) ? [{ name, schema: field, required: required.includes(name) }] : [],
  );
}

/**
 * Adds a text field to the object at `owner`, declared at `pointer`: the object itself, or one of
 * its branches. A closed object goes on accepting what it declares.
 */
export function addFieldAt(
  root: SchemaObject,
  owner: string,
  pointer: string,
  name: string,
): SchemaObject {
  const added = withValueAt(root, appendPointer(pointer, "properties", name), { type: "string" });
  const object = objectOr(getAtPointer(added, owner));
  if (pointer === owner || !isClosed(object)) return added;
  return withValueAt(added, owner, setClosed(object, true));
}

export function setRequired(schema: SchemaObject, name: string, required: boolean): SchemaObject {
  const names = stringsOr(schema.required);
  if (names.includes(name) === required) return schema;
  const changed = required ? [...names, name] : names.filter((other) => other !== name);
  return withKeyUnlessEmpty(schema, "required", changed);
}

/** Rules that name the field are left for their author: dropping a clause would change them. */
export function removeField(schema: SchemaObject, name: string): SchemaObject {
  const properties = omitKeys(objectOr(schema.properties), [name]);
  return setRequired(withKey(schema, "properties", properties), name, false);
}

/** Models fill arguments in the order that they read them, so the order is part of the design. */
export function moveField(schema: SchemaObject, name: string, toIndex: number): SchemaObject {
  const entries = Object.entries(objectOr(schema.properties));
  const moved = entries.filter(([key]) => key === name);
  const reordered = entries.filter(([key]) => key !== name).toSpliced(toIndex, 0, ...moved);
  return withKey(schema, "properties", Object.fromEntries(reordered));
}

/** The place that a `$ref` such as "#/$defs/Wire" names in its own document. */
export function localTargetOf(schema: JsonValue | undefined): string | undefined {
  const reference = objectOr(schema).$ref;
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  return pointerOfFragment(reference.slice(1));
}

/** The object schema at `pointer` and all its rules and branches, local references included. */
export function placesDescribing(root: SchemaObject, pointer: string): string[] {
  const places = new Set([pointer]);
  for (const place of places) {
    const schema = getAtPointer(root, place);
    if (!isJsonObject(schema)) continue;
    const target = localTargetOf(schema);
    if (target !== undefined) places.add(target);
    for (const child of subschemasOf(schema)) {
      if (IN_PLACE.includes(child.keyword)) places.add(place + child.pointer);
    }
  }
  return [...places].filter((place) => isJsonObject(getAtPointer(root, place)));
}

/** Every field of an object, those that only one of its branches declares included. */
export function declaredFields(root: SchemaObject, pointer = ""): Field[] {
  const fields = new Map<string, Field>();
  for (const place of placesDescribing(root, pointer)) {
    for (const field of readFields(objectOr(getAtPointer(root, place)))) {
      const known = fields.get(field.name);
      if (known && (isDeclaration(known.schema) || !isDeclaration(field.schema))) continue;
      fields.set(field.name, { ...field, required: field.required && place === pointer });
    }
  }
  return [...fields.values()];
}

/** Whether a schema says what a field is, and does not just constrain one declared elsewhere. */
export function isDeclaration(schema: JsonValue | undefined): boolean {
  return ["type", "$ref", "description"].some((keyword) => keyword in objectOr(schema));
}

export function isClosed(schema: SchemaObject): boolean {
  return schema.additionalProperties === false || schema.unevaluatedProperties === false;
}

/** `additionalProperties` cannot see the fields that branches declare, and would refuse them. */
export function setClosed(schema: SchemaObject, closed: boolean): SchemaObject {
  const keywords = ["additionalProperties", "unevaluatedProperties"];
  if (!closed)
    return omitKeys(
      schema,
      keywords.filter((keyword) => schema[keyword] === false),
    );
  const isComposed = ["$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas"].some(
    (keyword) => keyword in schema,
  );
  return isComposed
    ? { ...omitKeys(schema, ["additionalProperties"]), unevaluatedProperties: false }
    : { ...schema, additionalProperties: false };
}
