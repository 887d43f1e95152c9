import type { Contract, ContractContext, SharedDefinitions } from "../contract/types.ts";
import { inCurrentDialect } from "../import/upgrade.ts";
import { appendPointer, withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonObject } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { someSubschema, transformSchema } from "../schema/walk.ts";
import { hasHeader, inlineHeaderTypes } from "./headers.ts";
import {
  directTypesOf,
  embeddable,
  fragmentOf,
  hasOwnAddress,
  parseSharedReference,
  reachableTypes,
  schemasOfContract,
  sharedDefinitionsOf,
  withAbsoluteReference,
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
  if (
    context?.shared === undefined ||
    !isJsonObject(schema) ||
    directTypesOf(schema).length === 0
  ) {
    return { schema, localNames: new Map() };
  }
  const shared = sharedDefinitionsOf(context);
  return bundleDocument(withInnerDocumentsBundled(schema, shared), shared);
}

function bundleDocument(schema: SchemaObject, shared: SharedDefinitions): Bundle {
  const reached = typesReachedBy(schema, shared);
  const hasHeaders = hasHeader(schema) || reached.some((name) => hasHeader(shared[name]));
  const root = hasHeaders ? inlineHeaderTypes(schema, shared) : schema;
  const used = hasHeaders ? typesReachedBy(root, shared) : reached;

  const localNames = new Map<string, string>();
  const localDefinitions = isJsonObject(root.$defs) ? root.$defs : {};
  const taken = new Set([...Object.keys(localDefinitions), ...used]);
  for (const name of used) {
    localNames.set(name, Object.hasOwn(localDefinitions, name) ? freeName(name, taken) : name);
  }
  if (used.length === 0) return { schema: root, localNames };

  const localise = (node: SchemaObject): SchemaObject => {
    const reference = parseSharedReference(node.$ref);
    const localName = reference && localNames.get(reference.name);
    if (!reference || localName === undefined) return node;
    const fragment = fragmentOf(appendPointer("", "$defs", localName));
    return { ...node, $ref: `#${fragment}${reference.inner}` };
  };
  const bundled = transformSchema(root, localise) as SchemaObject;
  const copies = [...localNames].map(([name, localName]) => [
    localName,
    transformSchema(embeddable(shared[name] ?? true), (node) =>
      localise(withAbsoluteReference(node, name)),
    ),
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
    if (directTypesOf(schema).length === 0) return result;
    // Under an older `$schema`, a gateway would ignore the newer keywords in the copied types.
    const bundled = bundleSchema(inCurrentDialect(schema), context);
    return withValueAt(result, pointer, bundled);
  }, contract);
}

function typesReachedBy(schema: Schema, shared: SharedDefinitions): string[] {
  return reachableTypes(directTypesOf(schema), shared).filter((name) =>
    Object.hasOwn(shared, name),
  );
}

function freeName(name: string, taken: Set<string>): string {
  let candidate = `Shared${name}`;
  for (let suffix = 2; taken.has(candidate); suffix++) candidate = `Shared${name}${suffix}`;
  taken.add(candidate);
  return candidate;
}

/** Under an `$id`, as TypeBox writes them, `#/$defs/…` counts from there, so the copies go there. */
function withInnerDocumentsBundled(schema: SchemaObject, shared: SharedDefinitions): SchemaObject {
  if (!someSubschema(schema, (node) => node !== schema && hasOwnAddress(node))) return schema;
  let characters = 0;
  return transformSchema(schema, (node, pointer) => {
    // Past the limit the schema will be refused, and more copies would only fill the memory.
    if (pointer === "" || !hasOwnAddress(node) || characters > LIMITS.schemaCharacters) return node;
    const bundled = bundleDocument(node, shared).schema;
    if (bundled !== node) characters += JSON.stringify(bundled).length;
    return bundled;
  }) as SchemaObject;
}
