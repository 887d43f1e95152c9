import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue, omitKeys } from "../json/value.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import type { SchemaObject } from "../schema/types.ts";
import { listOf } from "../text/phrases.ts";
import {
  DIALECT_2020_12,
  type Dialect,
  dialectOf,
  ignoresReferenceSiblings,
  LATER_KEYWORDS,
} from "./dialects.ts";
import type { Notify } from "./error.ts";

interface Step {
  dialect: Dialect;
  notify: Notify;
}

/** Rewrites one schema object in 2020-12's keywords, leaving its subschemas as they are. */
export function restateKeywords(schema: SchemaObject, step: Step): SchemaObject {
  const rewrites = [
    dropIgnoredKeywords,
    restateDialect,
    restateIdentifiers,
    restateDefinitions,
    restateTuple,
    restateDependencies,
    restateBound("minimum", "exclusiveMinimum"),
    restateBound("maximum", "exclusiveMaximum"),
  ];
  return rewrites.reduce((current, rewrite) => rewrite(current, step), schema);
}

/** Puts other entries where a key stood. */
export function replaceKey(object: JsonObject, key: string, replacement: JsonObject): JsonObject {
  const entries = Object.entries(object).flatMap((entry) =>
    entry[0] === key ? Object.entries(replacement) : [entry],
  );
  return Object.fromEntries(entries);
}

function dropIgnoredKeywords(schema: SchemaObject, { dialect, notify }: Step): SchemaObject {
  const later = LATER_KEYWORDS[dialect].filter((keyword) => keyword in schema);
  for (const keyword of later) {
    notify(`/${keyword}`, `Removed ${keyword}, which has no effect in ${dialect}.`);
  }
  const current = later.length > 0 ? omitKeys(schema, later) : schema;
  if (typeof current.$ref !== "string" || !ignoresReferenceSiblings(dialect)) return current;

  const isIgnored = (keyword: string): boolean =>
    ASSERTING_KEYWORDS.has(keyword) || ["$id", "dependencies"].includes(keyword);
  const ignored = Object.keys(current).filter((key) => key !== "$ref" && isIgnored(key));
  if (ignored.length === 0) return current;
  notify("", `Removed ${listOf(ignored)}: ${dialect} ignores whatever stands beside $ref.`);
  return omitKeys(current, ignored);
}

function restateDialect(schema: SchemaObject, { notify }: Step): SchemaObject {
  const declared = dialectOf(schema.$schema);
  if (declared === undefined || schema.$schema === DIALECT_2020_12) return schema;
  notify("/$schema", `Converted from ${declared} to JSON Schema 2020-12, with the same meaning.`);
  return { ...schema, $schema: DIALECT_2020_12 };
}

function restateIdentifiers(schema: SchemaObject, { dialect }: Step): SchemaObject {
  let current = schema;
  if (dialect === "draft-04" && typeof current.id === "string") {
    current = replaceKey(current, "id", { $id: current.id });
  }
  if (typeof current.$id === "string" && /#./.test(current.$id) && dialect !== "2020-12") {
    const [address = "", anchor = ""] = current.$id.split("#");
    // Generators write each subschema's own pointer here, which names nothing new.
    const $anchor: JsonObject = anchor.startsWith("/") ? {} : { $anchor: anchor };
    current = replaceKey(current, "$id", address ? { $id: address, ...$anchor } : $anchor);
  }
  if (current.$recursiveAnchor === true) {
    current = replaceKey(current, "$recursiveAnchor", { $dynamicAnchor: RECURSIVE_ANCHOR });
  }
  return current;
}

/** The name given to 2019-09's unnamed recursive anchor. */
export const RECURSIVE_ANCHOR = "recursive";

function restateDefinitions(schema: SchemaObject, { notify }: Step): SchemaObject {
  if (!isJsonObject(schema.definitions) || "$defs" in schema) return schema;
  notify("/definitions", "Renamed definitions to $defs.");
  return replaceKey(schema, "definitions", { $defs: schema.definitions });
}

function restateTuple(schema: SchemaObject, { notify }: Step): SchemaObject {
  if (!Array.isArray(schema.items) || "prefixItems" in schema) return schema;
  notify("/items", "Wrote the list of item schemas as prefixItems.");
  const prefix: JsonObject = schema.items.length > 0 ? { prefixItems: schema.items } : {};
  const tuple = replaceKey(schema, "items", prefix);
  if (schema.additionalItems === undefined) return tuple;
  return replaceKey(tuple, "additionalItems", { items: schema.additionalItems });
}

function restateDependencies(schema: SchemaObject, { notify }: Step): SchemaObject {
  const { dependencies } = schema;
  if (!isJsonObject(dependencies)) return schema;
  if ("dependentRequired" in schema || "dependentSchemas" in schema) {
    notify("/dependencies", "dependencies is not enforced beside its 2020-12 successors.");
    return schema;
  }
  const groups: [string, (value: JsonValue) => boolean][] = [
    ["dependentRequired", (value) => Array.isArray(value)],
    ["dependentSchemas", (value) => !Array.isArray(value)],
  ];
  const successors: JsonObject = {};
  for (const [keyword, belongs] of groups) {
    const entries = Object.entries(dependencies).filter(([, value]) => belongs(value));
    if (entries.length > 0) successors[keyword] = Object.fromEntries(entries);
  }
  notify("/dependencies", `Wrote dependencies as ${listOf(Object.keys(successors)) || "nothing"}.`);
  return replaceKey(schema, "dependencies", successors);
}

function restateBound(inclusive: string, exclusive: string) {
  return (schema: SchemaObject, { notify }: Step): SchemaObject => {
    if (typeof schema[exclusive] !== "boolean") return schema;
    const bound = schema[inclusive];
    const pointer = appendPointer("", exclusive);
    if (schema[exclusive] === false || typeof bound !== "number") {
      notify(pointer, `Removed the draft-04 flag ${exclusive}, which had no effect here.`);
      return omitKeys(schema, [exclusive]);
    }
    notify(pointer, `Wrote the draft-04 bound as ${exclusive}: ${bound}.`);
    return omitKeys({ ...schema, [exclusive]: bound }, [inclusive]);
  };
}
