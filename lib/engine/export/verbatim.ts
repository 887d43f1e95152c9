import { isJsonObject, type JsonValue, setOwn } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import { writtenValue } from "../schema/shape.ts";
import type { SchemaObject } from "../schema/types.ts";
import { isAnnotation } from "./annotations.ts";
import { AttemptFailed, type Translation, type Written } from "./translation.ts";

/**
 * Writes a subschema as its author did, for a dialect that takes every keyword. Nothing may be
 * loosened here, since under `not`, `if` or `oneOf` that would refuse valid calls.
 */
export function writeVerbatim(translation: Translation, node: CoreNode): Written {
  const { source } = node;
  if (!isJsonObject(source)) return { schema: source ? {} : { not: {} }, shape: {}, notes: [] };

  const rewritten = rewrittenKeywords(translation, node);
  const schema: SchemaObject = {};
  for (const [written, value] of Object.entries(source)) {
    const keyword = written === "$ref" || written === "$dynamicRef" ? "allOf" : written;
    const kept = rewritten.has(keyword) ? rewritten.get(keyword) : value;
    const isExported = isAnnotation(keyword) || ASSERTING_KEYWORDS.has(keyword);
    if (isExported && kept !== undefined) setOwn(schema, keyword, kept);
  }
  if (node.types?.includes("array")) schema.items ??= {};
  return { schema, shape: {}, notes: [] };
}

/** OpenAI needs `items` on every array, and adding it would leave no item unevaluated. */
export function suitsVerbatim(nodes: readonly CoreNode[]): boolean {
  const lacksItems = nodes.some(({ types, items }) => types?.includes("array") && !items);
  return (
    !lacksItems ||
    nodes.every(({ source }) => !isJsonObject(source) || source.unevaluatedItems === undefined)
  );
}

function refuse(): never {
  throw new AttemptFailed();
}

function rewrittenKeywords(
  translation: Translation,
  node: CoreNode,
): Map<string, JsonValue | undefined> {
  const { key, refusesPattern } = translation.dialect;
  const one = (child: CoreNode | undefined): JsonValue | undefined =>
    child && translation.write(child).schema;
  const list = (children: readonly CoreNode[] | undefined): JsonValue | undefined =>
    children?.length ? children.map((child) => translation.write(child).schema) : undefined;
  const named = (children: Iterable<[string, CoreNode]> = []): JsonValue =>
    Object.fromEntries(
      [...children].map(([name, child]) => [name, translation.write(child).schema]),
    );
  const pattern = (source: string): string => (refusesPattern?.(source) ? refuse() : source);
  const unevaluated = (keyword: string): JsonValue | undefined => {
    // `true` refuses nothing, so no node stands for it, yet it lifts the same keyword further out.
    if (writtenValue(node, keyword) === true) return {};
    const standIn = node.allOf?.find(({ standsFor }) => standsFor?.keyword === keyword);
    return one(standIn?.standsFor?.node);
  };

  if (key && [...(node.properties?.keys() ?? [])].some((name) => !key.allowed.test(name))) refuse();
  const rest = node.additionalProperties;
  const isBoolean = typeof rest?.source === "boolean";
  return new Map(
    Object.entries({
      pattern: node.pattern && pattern(node.pattern.source),
      properties: named(node.properties),
      patternProperties: named(
        node.patternProperties?.map((entry) => [pattern(entry.pattern.source), entry.node]),
      ),
      dependentSchemas: named(node.dependentSchemas),
      // Every client takes a boolean here, and only here.
      additionalProperties: isBoolean ? rest.source : one(rest),
      unevaluatedProperties: unevaluated("unevaluatedProperties"),
      propertyNames: one(node.propertyNames),
      prefixItems: list(node.prefixItems),
      items: one(node.items),
      contains: one(node.contains?.node),
      unevaluatedItems: unevaluated("unevaluatedItems"),
      allOf: list(node.allOf?.filter(({ standsFor }) => !standsFor)),
      anyOf: list(node.anyOf),
      oneOf: list(node.oneOf),
      not: one(node.not),
      if: one(node.conditional?.if),
      then: one(node.conditional?.then),
      else: one(node.conditional?.else),
    }),
  );
}
