import type { Contract, ContractContext, SharedDefinitions } from "../contract/types.ts";
import { appendPointer, unescapeSegment } from "../json/pointer.ts";
import { getOwn, isJsonObject, omitKeys } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { walkSchema } from "../schema/walk.ts";

const SHARED_PREFIX = "shared#/$defs/";

export interface SharedReference {
  name: string;
  /** The part of the reference that points inside the type; usually empty. */
  inner: string;
}

export function sharedReferenceTo(name: string): string {
  return `shared#${fragmentOf(appendPointer("", "$defs", name))}`;
}

/** A pointer as it is written after `#`. */
export function fragmentOf(pointer: string): string {
  return encodeURI(pointer.toWellFormed()).replaceAll("#", "%23");
}

/** The pointer that follows `#` in a reference. */
export function pointerOfFragment(fragment: string): string {
  if (!fragment.includes("%")) return fragment;
  try {
    return decodeURIComponent(fragment);
  } catch {
    // A bare percent sign is a common slip, and its meaning is plain.
    return fragment;
  }
}

/**
 * Reads a `$ref` that names a shared type. Inside a type, `#/$defs/Other` names one too, since
 * there the document is `shared.json`.
 */
export function parseSharedReference(
  reference: unknown,
  within: "contract" | "type" = "contract",
): SharedReference | undefined {
  if (typeof reference !== "string") return undefined;
  const absolute = within === "type" && reference[0] === "#" ? `shared${reference}` : reference;
  if (!absolute.startsWith(SHARED_PREFIX)) return undefined;
  const [name = ""] = absolute.slice(SHARED_PREFIX.length).split("/", 1);
  return {
    name: unescapeSegment(pointerOfFragment(name)),
    inner: absolute.slice(SHARED_PREFIX.length + name.length),
  };
}

/**
 * A part of a shared type, with its reference written so that it means the same anywhere. There
 * `#/$defs/…` is another type, and any other pointer, such as Zod's `#`, is a place in this one.
 */
export function withAbsoluteReference(node: SchemaObject, typeName: string): SchemaObject {
  const { $ref } = node;
  if (typeof $ref !== "string" || ($ref !== "#" && !$ref.startsWith("#/"))) return node;
  const document = $ref.startsWith("#/$defs/") ? "shared#" : sharedReferenceTo(typeName);
  return { ...node, $ref: document + $ref.slice(1) };
}

export function sharedDefinitionsOf({ shared }: ContractContext = {}): SharedDefinitions {
  if (shared === undefined) return {};
  return (isJsonObject(shared.$defs) ? shared.$defs : shared) as SharedDefinitions;
}

/** The shared types that a schema names itself. */
export function directTypesOf(schema: Schema, within: "contract" | "type" = "contract"): string[] {
  const names = new Set<string>();
  walkSchema(schema, (node) => {
    const reference = parseSharedReference(node.$ref, within);
    if (reference) names.add(reference.name);
  });
  return [...names];
}

/** The given types and all that they reach, in order of first use. Undefined names are kept. */
export function reachableTypes(names: Iterable<string>, shared: SharedDefinitions): string[] {
  const reached = new Set(names);
  for (const name of reached) {
    for (const next of directTypesOf(getOwn(shared, name) ?? true, "type")) reached.add(next);
  }
  return [...reached];
}

/** Every schema that a contract holds, with its place. */
export function schemasOfContract(contract: Contract): { pointer: string; schema: Schema }[] {
  const places = [
    { pointer: "/inputSchema", schema: contract.inputSchema },
    { pointer: "/outputSchema", schema: contract.outputSchema },
    { pointer: "/policy/confirmWhen", schema: contract.policy?.confirmWhen },
  ];
  return places.flatMap(({ pointer, schema }) => (schema == null ? [] : [{ pointer, schema }]));
}

/** The shared types that a contract depends on, directly or not. */
export function typesUsedBy(contract: Contract, shared: SharedDefinitions): string[] {
  const direct = schemasOfContract(contract).flatMap(({ schema }) => directTypesOf(schema));
  return reachableTypes(direct, shared);
}

/** An `$id` would make a type's copy a document of its own, in which `#/$defs/…` finds nothing. */
export function embeddable(type: Schema): Schema {
  const isDocument = isJsonObject(type) && ("$id" in type || "$schema" in type);
  return isDocument ? omitKeys(type, ["$id", "$schema"]) : type;
}

/** Whether a subschema is a document of its own, from which the pointers inside it count. */
export function hasOwnAddress({ $id }: SchemaObject): boolean {
  return typeof $id === "string" && /^[^#]/.test($id);
}
