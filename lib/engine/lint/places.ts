import type { SharedDefinitions } from "../contract/types.ts";
import { getAtPointer } from "../json/pointer.ts";
import { getOwn, isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import { remembered } from "../schema/remember.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { subschemasOf } from "../schema/walk.ts";
import { localTargetOf } from "../shared/local-target.ts";
import { parseSharedReference, pointerOfFragment } from "../shared/references.ts";

/** A subschema that describes some value of a payload. */
export interface Place {
  schema: SchemaObject;
  /** Where it is written in the contract. */
  pointer: string;
  /** Where the value sits in a payload. A number is a position in an array or a map. */
  path: (string | number)[];
  /**
   * How it is reached. An entry is a value in a map. A branch or a definition describes the same
   * value as its parent.
   */
  role: "root" | "property" | "item" | "entry" | "branch" | "definition";
  /** The nearest property's name, or "" above any. */
  name: string;
  parent?: Place;
  document: SchemaDocument;
}

export interface SchemaDocument {
  root: Schema;
  pointer: "/inputSchema" | "/outputSchema";
  shared: SharedDefinitions;
}

/**
 * Every place that a payload can reach, parents first. Local references are followed once, so an
 * unused definition is left out. So are conditions, and shared types, which have their own owners.
 */
export function placesOf(document: SchemaDocument): Place[] {
  const places: Place[] = [];
  const seen = new Set<string>();
  const visit = (
    schema: JsonValue | undefined,
    pointer: string,
    role: Place["role"],
    parent?: Place,
    step?: string | number,
  ): void => {
    if (!isJsonObject(schema) || seen.has(pointer)) return;
    seen.add(pointer);
    const above = parent?.path ?? [];
    const path = step === undefined ? above : [...above, step];
    const name = typeof step === "string" ? step : (parent?.name ?? "");
    const place = { schema, pointer, path, role, name, parent, document };
    places.push(place);

    for (const child of subschemasOf(schema)) {
      const { keyword, key } = child;
      const below = pointer + child.pointer;
      if (keyword === "properties") visit(child.schema, below, "property", place, key);
      else if (keyword === "prefixItems") visit(child.schema, below, "item", place, key);
      else if (keyword === "items") visit(child.schema, below, "item", place, tupleLength(schema));
      else if (keyword === "additionalProperties") visit(child.schema, below, "entry", place, 0);
      else if (keyword.endsWith("Of")) visit(child.schema, below, "branch", place);
    }
    const target = localTargetOf(schema);
    if (target === undefined) return;
    visit(getAtPointer(document.root, target), document.pointer + target, "definition", place);
  };
  visit(document.root, document.pointer, "root");
  return places;
}

function tupleLength(schema: SchemaObject): number {
  return listAt(schema, "prefixItems").length;
}

export function listAt(schema: SchemaObject, keyword: string): JsonValue[] {
  const value = schema[keyword];
  return Array.isArray(value) ? value : [];
}

export function propertiesOf(schema: SchemaObject): JsonObject {
  return isJsonObject(schema.properties) ? schema.properties : {};
}

export function requiredOf(schema: SchemaObject): string[] {
  return listAt(schema, "required").filter((name) => typeof name === "string");
}

export function descriptionOf(schema: SchemaObject): string {
  return typeof schema.description === "string" ? schema.description : "";
}

/** The declared types other than null. */
export function typesOf(schema: SchemaObject): string[] {
  const types = Array.isArray(schema.type) ? schema.type : [schema.type];
  return types.filter((type): type is string => typeof type === "string" && type !== "null");
}

export function isNumeric(schema: SchemaObject): boolean {
  const types = typesOf(schema);
  return types.length > 0 && types.every((type) => type === "integer" || type === "number");
}

/** The values that an `enum`, a `const` or a union of those lists. */
export function valuesOf(schema: SchemaObject): JsonValue[] {
  if (schema.const !== undefined) return [schema.const];
  if (Array.isArray(schema.enum)) return schema.enum;
  const branches = [...listAt(schema, "anyOf"), ...listAt(schema, "oneOf")];
  return branches.filter(isJsonObject).flatMap(valuesOf);
}

/** For a wrapper such as "this or null": the one branch that says what the value is. */
export function soleBranchOf(
  schema: SchemaObject,
): { schema: SchemaObject; pointer: string } | undefined {
  if (schema.properties !== undefined) return undefined;
  for (const keyword of ["anyOf", "oneOf", "allOf"]) {
    const branches = listAt(schema, keyword);
    const [only, ...others] = branches.filter((branch) => !isNullBranch(branch));
    if (isJsonObject(only) && others.length === 0) {
      return { schema: only, pointer: `/${keyword}/${branches.indexOf(only)}` };
    }
  }
  return undefined;
}

function isNullBranch(branch: JsonValue): boolean {
  return isJsonObject(branch) && branch.type === "null";
}

const MOST_WRAPPERS = 16;

/**
 * A schema's keywords with references and wrappers seen through. This is for reading what a value
 * is like, never for deciding what passes.
 */
export function flatten(schema: JsonValue | undefined, document: SchemaDocument): SchemaObject {
  if (!isJsonObject(schema)) return {};
  let flat = schema;
  let layer = schema;
  let within: "contract" | "type" = "contract";
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const type = parseSharedReference(layer.$ref, within);
    const local = localTargetOf(layer);
    let next: JsonValue | undefined;
    if (type)
      next = getAtPointer(getOwn(document.shared, type.name), pointerOfFragment(type.inner));
    else if (local !== undefined) next = getAtPointer(document.root, local);
    else next = soleBranchOf(layer)?.schema;
    if (!isJsonObject(next)) break;
    if (type) within = "type";
    layer = next;
    flat = { ...next, ...flat };
  }
  return flat;
}

export interface Parameter {
  name: string;
  /** Flattened. */
  schema: SchemaObject;
  place: Place;
}

/** A place as a named value. What is learnt from its description is kept with it. */
export const fieldAt = remembered(
  (place: Place): Parameter => ({
    name: place.name,
    schema: flatten(place.schema, place.document),
    place,
  }),
);

/** How a message names a place: by its path in the payload. */
export function labelOf({ path, document }: Place): string {
  if (path.length === 0)
    return document.pointer === "/inputSchema" ? "the arguments" : "the result";
  const steps = path.map((step) => (typeof step === "number" ? "[]" : `.${step}`));
  return `"${steps.join("").replace(/^\./, "")}"`;
}

/** The outermost place that describes the same value, above any branches and references. */
export function wholeOf(place: Place): Place {
  const isPart = place.role === "branch" || place.role === "definition";
  return isPart && place.parent ? wholeOf(place.parent) : place;
}
