import type { Contract } from "../contract/types.ts";
import { canonicalJson } from "../json/digest.ts";
import { getAtPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonValue, omitKeys } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { mapSubschemas, subschemasOf, walkSchema } from "../schema/walk.ts";
import { localTargetOf } from "./local-target.ts";

export const WORDING = ["description", "title", "$comment", "examples"];
const DOCUMENT_KEYWORDS = ["$schema", "$defs", "definitions"];
/** What stays at a use when its shape moves into a shared type. */
export const USE_KEYWORDS = [
  ...WORDING,
  ...DOCUMENT_KEYWORDS,
  "default",
  "deprecated",
  "x-mcp-header",
];
/** These tie a schema to its own document, so it cannot be moved. */
const ANCHORING_KEYWORDS = ["$id", "$anchor", "$dynamicAnchor", "$dynamicRef"];
const UNORDERED_KEYWORDS = ["required", "enum", "type"];
const HOLDS_VALUES = /^(properties|items|prefixItems|\$defs|definitions|anyOf|oneOf)$/;
/** Following references can multiply a small document, so larger shapes are not compared. */
const LONGEST_KEY = 50_000;

/** An inline schema that a reference to a shared type could replace. */
export interface Shape {
  /** Equal for schemas that differ only in wording and in order. */
  key: string;
  schema: SchemaObject;
  root: Schema;
  /** The place in the contract. */
  pointer: string;
  /** The property or definition that it is, or is inside. */
  name: string;
  role: "parameter" | "field" | "item" | "definition" | "result";
  /** The nearest shape that holds this one. */
  parent?: Shape;
}

/** Makes the function that gives the key of any schema in one document. */
export function createKeyReader(root: Schema): (schema: SchemaObject) => string | undefined {
  const known = new Map<SchemaObject, string | undefined>();

  const nestedKey = (schema: Schema): string | undefined => {
    if (typeof schema === "boolean") return String(schema);
    if (!known.has(schema)) {
      // A recursive schema meets this mark, and gets no key.
      known.set(schema, undefined);
      known.set(schema, keyOf(schema, WORDING));
    }
    return known.get(schema);
  };

  const keyOf = (schema: SchemaObject, ignored: string[]): string | undefined => {
    const keywords = Object.keys(schema).filter((keyword) => !ignored.includes(keyword));
    if (keywords.some((keyword) => ANCHORING_KEYWORDS.includes(keyword))) return undefined;
    const target = localTargetOf(schema);
    if (target !== undefined) {
      const resolved = getAtPointer(root, target);
      return keywords.length === 1 && isJsonObject(resolved) ? nestedKey(resolved) : undefined;
    }

    const parts: string[] = [];
    const children = subschemasOf(schema).filter(({ keyword }) => !ignored.includes(keyword));
    for (const child of children) {
      const key = nestedKey(child.schema);
      if (key === undefined) return undefined;
      parts.push(`${JSON.stringify(child.pointer)}:${key}`);
    }
    for (const keyword of keywords) {
      if (children.some((child) => child.keyword === keyword)) continue;
      parts.push(`${JSON.stringify(keyword)}:${textOf(keyword, schema[keyword] ?? null)}`);
    }
    const key = `{${parts.sort().join(",")}}`;
    return key.length > LONGEST_KEY ? undefined : key;
  };

  return (schema) => keyOf(schema, USE_KEYWORDS);
}

function textOf(keyword: string, value: JsonValue): string {
  if (typeof value !== "object") return JSON.stringify(value);
  const isUnordered = Array.isArray(value) && UNORDERED_KEYWORDS.includes(keyword);
  return isUnordered ? `[${value.map(canonicalJson).sort().join(",")}]` : canonicalJson(value);
}

/** The shapes of a contract's arguments and results, parents first. */
export function shapesOf(contract: Contract): Shape[] {
  return [
    ...shapesOfDocument(contract.inputSchema, "/inputSchema", contract.name),
    ...shapesOfDocument(contract.outputSchema, "/outputSchema", contract.name),
  ];
}

function shapesOfDocument(root: Schema | undefined, base: string, toolName: string): Shape[] {
  if (!isJsonObject(root) || isTooDeep(root)) return [];
  const keyOf = createKeyReader(root);
  const holdsTarget = placesAroundTargets(root);
  const shapes: Shape[] = [];

  const visit = (
    schema: Schema,
    pointer: string,
    name: string,
    role: Shape["role"] | undefined,
    parent?: Shape,
  ): void => {
    if (!isJsonObject(schema)) return;
    const canMove = role !== undefined && schema.$ref === undefined && !holdsTarget.has(pointer);
    const key = canMove ? keyOf(schema) : undefined;
    const shape =
      role && key ? { key, schema, root, pointer: base + pointer, name, role, parent } : undefined;
    if (shape) shapes.push(shape);

    for (const child of subschemasOf(schema)) {
      if (!HOLDS_VALUES.test(child.keyword)) continue;
      const childName = typeof child.key === "string" ? child.key : name;
      const childRole = roleOf(child.keyword, base + pointer, role);
      const holder = childRole === "definition" ? undefined : (shape ?? parent);
      visit(child.schema, pointer + child.pointer, childName, childRole, holder);
    }
  };
  const isResult = base === "/outputSchema";
  visit(root, "", isResult ? toolName : "", isResult ? "result" : undefined);
  return shapes;
}

function roleOf(keyword: string, parent: string, above?: Shape["role"]): Shape["role"] | undefined {
  if (keyword === "properties") return parent === "/inputSchema" ? "parameter" : "field";
  if (keyword === "anyOf" || keyword === "oneOf") return above && "field";
  return keyword === "items" || keyword === "prefixItems" ? "item" : "definition";
}

function isTooDeep(schema: Schema, depth = 0): boolean {
  if (depth > LIMITS.schemaDepth) return true;
  return subschemasOf(schema).some((child) => isTooDeep(child.schema, depth + 1));
}

/** Moving one of these places would leave a reference into it dangling. */
function placesAroundTargets(root: Schema): Set<string> {
  const places = new Set<string>();
  walkSchema(root, (schema) => {
    const segments = localTargetOf(schema)?.split("/") ?? [];
    // The root's definitions stay behind when the rest of it moves.
    const shortest = DOCUMENT_KEYWORDS.includes(segments[1] ?? "") ? 2 : 1;
    for (let length = shortest; length < segments.length; length++) {
      places.add(segments.slice(0, length).join("/"));
    }
  });
  return places;
}

/** A shape as a schema that stands alone, with its local references written out. */
export function standaloneSchemaOf({ schema, root }: Shape): SchemaObject {
  const inline = (node: Schema): Schema => {
    if (!isJsonObject(node)) return node;
    const target = localTargetOf(node);
    if (target === undefined) return mapSubschemas(node, (child) => inline(child.schema));
    const resolved = inline(getAtPointer(root, target) as SchemaObject) as SchemaObject;
    return { ...resolved, ...omitKeys(node, ["$ref"]) };
  };
  return inline(omitKeys(schema, USE_KEYWORDS)) as SchemaObject;
}
