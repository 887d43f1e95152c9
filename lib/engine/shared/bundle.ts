import type { Contract, ContractContext, SharedDefinitions } from "../contract/types.ts";
import { appendPointer, getAtPointer, withValueAt } from "../json/pointer.ts";
import { getOwn, isJsonObject, type JsonObject, omitKeys } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { mapSubschemas, transformSchema, walkSchema } from "../schema/walk.ts";
import {
  directTypesOf,
  fragmentOf,
  parseSharedReference,
  pointerOfFragment,
  reachableTypes,
  schemasOfContract,
  sharedDefinitionsOf,
} from "./references.ts";

export interface Bundle {
  schema: Schema;
  /** The key under `$defs` that each shared type was given. It differs on a name clash. */
  localNames: Map<string, string>;
}

/**
 * Makes a schema self-contained by copying the shared types that it uses into its `$defs`. A
 * schema that uses none is returned as it is. A reference to an undefined type is left for the
 * compiler to refuse.
 */
export function bundleWithNames(schema: Schema, context?: ContractContext): Bundle {
  const shared = sharedDefinitionsOf(context);
  const localNames = new Map<string, string>();
  if (context?.shared === undefined || !isJsonObject(schema)) return { schema, localNames };
  if (directTypesOf(schema).length === 0) return { schema, localNames };

  const root = inlineHeaderTypes(schema, shared, []);
  const localDefinitions = isJsonObject(root.$defs) ? root.$defs : {};
  const used = reachableTypes(directTypesOf(root), shared).filter((name) =>
    Object.hasOwn(shared, name),
  );
  const taken = new Set([...Object.keys(localDefinitions), ...used]);
  for (const name of used) {
    localNames.set(name, Object.hasOwn(localDefinitions, name) ? freeName(name, taken) : name);
  }
  if (used.length === 0) return { schema: root, localNames };

  const localise = (source: Schema, within: "contract" | "type"): Schema =>
    transformSchema(source, (node) => {
      const reference = parseSharedReference(node.$ref, within);
      const localName = reference && localNames.get(reference.name);
      if (!reference || localName === undefined) return node;
      const fragment = fragmentOf(appendPointer("", "$defs", localName));
      return { ...node, $ref: `#${fragment}${reference.inner}` };
    });
  const bundled = localise(root, "contract") as SchemaObject;
  const copies = [...localNames].map(([name, localName]) => [
    localName,
    localise(embeddable(getOwn(shared, name) ?? true), "type"),
  ]);
  const $defs = { ...(bundled.$defs as JsonObject | undefined), ...Object.fromEntries(copies) };
  return { schema: { ...bundled, $defs }, localNames };
}

export function bundleSchema(schema: Schema, context?: ContractContext): Schema {
  return bundleWithNames(schema, context).schema;
}

/** A contract in which every schema is self-contained. */
export function bundleContract(contract: Contract, context?: ContractContext): Contract {
  return schemasOfContract(contract).reduce((result, { pointer, schema }) => {
    const bundled = bundleSchema(schema, context);
    return bundled === schema ? result : withValueAt(result, pointer, bundled);
  }, contract);
}

function freeName(name: string, taken: Set<string>): string {
  let candidate = `Shared${name}`;
  for (let suffix = 2; taken.has(candidate); suffix++) candidate = `Shared${name}${suffix}`;
  taken.add(candidate);
  return candidate;
}

/** An `$id` would make the copy a document of its own, in which `#/$defs/…` finds nothing. */
function embeddable(type: Schema): Schema {
  return isJsonObject(type) ? omitKeys(type, ["$id", "$schema"]) : type;
}

/** What a use may restate without changing which values pass. */
const OVERRIDABLE = ["title", "description", "default", "examples", "deprecated", "x-mcp-header"];

/**
 * MCP clients drop a tool whose `x-mcp-header` is reached through a `$ref`, or whose header
 * property has no `type` of its own, so along `properties` those types are written out in place.
 */
function inlineHeaderTypes(
  node: SchemaObject,
  shared: SharedDefinitions,
  inlining: string[],
): SchemaObject {
  const reference = parseSharedReference(node.$ref);
  const target =
    reference && getAtPointer(getOwn(shared, reference.name), pointerOfFragment(reference.inner));
  const mustInline =
    reference &&
    isJsonObject(target) &&
    !inlining.includes(reference.name) &&
    ("x-mcp-header" in node || declaresHeader(reference.name, shared));
  if (mustInline) {
    const type = transformSchema(embeddable(target), withAbsoluteReference) as SchemaObject;
    const merged = mergeUse(omitKeys(node, ["$ref"]), type);
    return inlineHeaderTypes(merged, shared, [...inlining, reference.name]);
  }
  return mapSubschemas(node, ({ schema, keyword }) =>
    keyword === "properties" && isJsonObject(schema)
      ? inlineHeaderTypes(schema, shared, inlining)
      : schema,
  );
}

function withAbsoluteReference(node: SchemaObject): SchemaObject {
  const isRelative = typeof node.$ref === "string" && node.$ref.startsWith("#/$defs/");
  return isRelative ? { ...node, $ref: `shared${node.$ref}` } : node;
}

/** A use's own constraints go under `allOf`, so that neither side's rules replace the other's. */
function mergeUse(use: SchemaObject, type: SchemaObject): SchemaObject {
  const staysInPlace = [...OVERRIDABLE, "$defs", "$schema", "$id"];
  const constraints = omitKeys(use, staysInPlace);
  const merged = { ...type, ...omitKeys(use, Object.keys(constraints)) };
  if (Object.keys(constraints).length === 0) return merged;
  const existing = Array.isArray(type.allOf) ? type.allOf : [];
  return { ...merged, allOf: [...existing, constraints] };
}

function declaresHeader(name: string, shared: SharedDefinitions): boolean {
  let found = false;
  for (const reached of reachableTypes([name], shared)) {
    walkSchema(getOwn(shared, reached) ?? true, (node) => {
      found ||= "x-mcp-header" in node;
    });
  }
  return found;
}
