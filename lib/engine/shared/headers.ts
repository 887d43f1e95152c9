import type { SharedDefinitions } from "../contract/types.ts";
import { getAtPointer } from "../json/pointer.ts";
import { getOwn, isJsonObject, omitKeys } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { mapSubschemas, someSubschema, transformSchema } from "../schema/walk.ts";
import { withTargetsKept } from "./kept-targets.ts";
import { mergeUse } from "./merge-use.ts";
import {
  embeddable,
  parseSharedReference,
  pointerOfFragment,
  reachableTypes,
  withAbsoluteReference,
} from "./references.ts";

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
  const merged = new Set<string>();
  const inline = (node: SchemaObject, at: string, inlining: string[]): SchemaObject => {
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
      merged.add(at);
      return inline(mergeUse(omitKeys(node, ["$ref"]), type), at, [...inlining, reference.name]);
    }
    return mapSubschemas(node, ({ schema, keyword, pointer }) =>
      keyword === "properties" && isJsonObject(schema)
        ? inline(schema, at + pointer, inlining)
        : schema,
    );
  };
  const inlined = inline(root, "", []);
  return withTargetsKept(inlined, root, merged);
}

export function hasHeader(schema: Schema = true): boolean {
  return someSubschema(schema, (node) => "x-mcp-header" in node);
}
