import type { SharedDefinitions } from "../contract/types.ts";
import { getAtPointer } from "../json/pointer.ts";
import { getOwn, isJsonObject, omitKeys } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { mapSubschemas, someSubschema, transformSchema } from "../schema/walk.ts";
import {
  embeddable,
  parseSharedReference,
  pointerOfFragment,
  reachableTypes,
  withAbsoluteReference,
} from "./references.ts";

/** What a use may restate without changing which values pass. */
const OVERRIDABLE = ["title", "description", "default", "examples", "deprecated", "x-mcp-header"];

/**
 * MCP clients drop a tool whose `x-mcp-header` is reached through a `$ref`, or whose header
 * property has no `type` of its own, so along `properties` those types are written out in place.
 */
export function inlineHeaderTypes(root: SchemaObject, shared: SharedDefinitions): SchemaObject {
  const leadingToHeaders = new Map<string, boolean>();
  const leadsToHeader = (type: string): boolean => {
    const leads =
      leadingToHeaders.get(type) ??
      reachableTypes([type], shared).some((name) => hasHeader(getOwn(shared, name)));
    leadingToHeaders.set(type, leads);
    return leads;
  };

  let characters = 0;
  const inline = (node: SchemaObject, inlining: string[]): SchemaObject => {
    const reference = parseSharedReference(node.$ref);
    const target =
      reference && getAtPointer(getOwn(shared, reference.name), pointerOfFragment(reference.inner));
    const mustInline =
      reference &&
      isJsonObject(target) &&
      !inlining.includes(reference.name) &&
      ("x-mcp-header" in node || leadsToHeader(reference.name));
    // Types can multiply at each level. Past the limit the schema will be refused in any case.
    if (mustInline && characters <= 2 * LIMITS.schemaCharacters) {
      characters += JSON.stringify(target).length;
      const type = transformSchema(embeddable(target), (part) =>
        withAbsoluteReference(part, reference.name),
      ) as SchemaObject;
      return inline(mergeUse(omitKeys(node, ["$ref"]), type), [...inlining, reference.name]);
    }
    return mapSubschemas(node, ({ schema, keyword }) =>
      keyword === "properties" && isJsonObject(schema) ? inline(schema, inlining) : schema,
    );
  };
  return inline(root, []);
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

export function hasHeader(schema: Schema = true): boolean {
  return someSubschema(schema, (node) => "x-mcp-header" in node);
}
