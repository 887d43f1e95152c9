import { addTo } from "../json/buckets.ts";
import { getOwn, isJsonObject, type JsonValue, jsonTypeOf } from "../json/value.ts";
import { isListed } from "../validate/equality.ts";
import { allOfNodes } from "./build.ts";
import { type CoreNode, type CoreType, withoutRedundantInteger } from "./core.ts";
import { nodesReached } from "./graph.ts";
import { Meter } from "./meter.ts";
import { remembered } from "./remember.ts";

// What a lowered node says of a value, read through `$ref`, `allOf` and unions.

/** A node and all that it takes in through `$ref` and `allOf`: what applies whatever the value. */
export const conjunctsOf = remembered((node: CoreNode): readonly CoreNode[] =>
  nodesReached([node], ({ allOf = [] }) => allOf.filter((child) => !child.standsFor)),
);

export function ownUnionsOf({ anyOf, oneOf }: CoreNode): (readonly CoreNode[])[] {
  return [anyOf, oneOf].filter((branches) => branches !== undefined);
}

/** The union that a node amounts to, when it says nothing else. */
export function soleUnionOf(node: CoreNode): readonly CoreNode[] | undefined {
  const parts = conjunctsOf(node);
  const unions = parts.flatMap(ownUnionsOf);
  const isAlone = parts.every((part) =>
    ownKeywordsOf(part).every((key) => key.endsWith("Of") && key !== "multipleOf"),
  );
  return unions.length === 1 && isAlone ? unions[0] : undefined;
}

/** The branches and consequences that may apply to the same value as a node. */
export function casesOf(node: CoreNode): CoreNode[] {
  return conjunctsOf(node).flatMap((part) => [
    ...ownUnionsOf(part).flat(),
    ...(part.dependentSchemas?.values() ?? []),
    ...[part.conditional?.then, part.conditional?.else].filter((outcome) => outcome !== undefined),
  ]);
}

export function allowsType(types: readonly CoreType[] | undefined, type: CoreType): boolean {
  return !types || types.includes(type) || (type === "integer" && types.includes("number"));
}

/** The narrowest type of a value. */
export function coreTypeOf(value: unknown): CoreType {
  return Number.isInteger(value) ? "integer" : jsonTypeOf(value as JsonValue);
}

function eitherOf<Item>(lists: (readonly Item[] | undefined)[]): Item[] | undefined {
  return lists.includes(undefined) ? undefined : (lists as Item[][]).flat();
}

function commonTo<Item>(
  lists: (readonly Item[] | undefined)[],
  intersect: (left: readonly Item[], right: readonly Item[]) => readonly Item[],
): readonly Item[] | undefined {
  const stated = lists.filter((list) => list !== undefined);
  return stated.length === 0 ? undefined : stated.reduce(intersect);
}

/** The types that a node may accept. Undefined when it does not say. */
export const typesOf = remembered((node: CoreNode): readonly CoreType[] | undefined => {
  const lists = [
    node.types,
    node.not && isUnconstrained(node.not) ? [] : undefined,
    // Listed values narrow the type, but a listed 1 does not make 1.5 a mistake of type.
    node.values?.map(jsonTypeOf),
    ...(node.allOf ?? []).map(typesOf),
    ...ownUnionsOf(node).map((branches) => eitherOf(branches.map(typesOf))),
  ];
  return commonTo(
    lists.map((list) => list && withoutRedundantInteger(list)),
    (left, right) =>
      withoutRedundantInteger(
        [...left, ...right].filter((type) => allowsType(left, type) && allowsType(right, type)),
      ),
  );
});

/** The only values that a node may accept. Undefined when it does not list them. */
export const valuesOf = remembered((node: CoreNode): readonly JsonValue[] | undefined => {
  const lists = [
    node.values ??
      (node.types?.every((type) => type === "null") ? node.types.map(() => null) : undefined),
    ...(node.allOf ?? []).map(valuesOf),
    ...ownUnionsOf(node).map((branches) => eitherOf([...new Set(branches.map(valuesOf))])),
  ];
  const unmetered = new Meter(Number.POSITIVE_INFINITY);
  const values = commonTo(lists, (left, right) =>
    left.filter((value) => isListed(right, value, unmetered)),
  );
  const types = typesOf(node);
  return values && [...new Set(values)].filter((value) => allowsType(types, coreTypeOf(value)));
});

/** Each property that the nodes themselves declare, with all of its declarations. */
export function declarationsIn(nodes: readonly CoreNode[]): Map<string, CoreNode[]> {
  const declarations = new Map<string, CoreNode[]>();
  for (const { properties } of nodes) {
    for (const [name, child] of properties ?? []) addTo(declarations, name, child);
  }
  return declarations;
}

/** The properties that a node declares whatever the value, in their written order. */
export const fieldsOf = remembered((node: CoreNode): ReadonlyMap<string, CoreNode> => {
  const declarers = conjunctsOf(node).filter(({ properties }) => properties);
  if (declarers.length <= 1) return declarers[0]?.properties ?? new Map();
  return new Map([...declarationsIn(declarers)].map(([name, nodes]) => [name, allOfNodes(nodes)]));
});

export const requiredOf = remembered(
  (node: CoreNode): ReadonlySet<string> =>
    new Set(conjunctsOf(node).flatMap(({ required }) => required ?? [])),
);

/** The fields that a node declares or requires. */
export const namesOf = remembered((node: CoreNode): readonly string[] => [
  ...new Set([...fieldsOf(node).keys(), ...requiredOf(node)]),
]);

/** What every item past the tuple's must be. */
export const itemsOf = remembered((node: CoreNode): CoreNode | undefined => {
  const nodes = conjunctsOf(node).flatMap(({ items }) => items ?? []);
  return nodes.length === 0 ? undefined : allOfNodes(nodes);
});

export function acceptsNothing(node: CoreNode): boolean {
  return typesOf(node)?.length === 0;
}

/** The fields of a node that constrain nothing. */
export const BOOKKEEPING: ReadonlySet<string> = new Set([
  "pointer",
  "source",
  "isReused",
  "standsFor",
]);

/** The names of the constraints that a node itself sets. */
export const ownKeywordsOf = remembered((node: CoreNode): readonly string[] =>
  Object.keys(node).filter(
    (key) => node[key as keyof CoreNode] !== undefined && !BOOKKEEPING.has(key),
  ),
);

/** Whether a node is the schema `true`, or no more than an annotated one. */
export function isUnconstrained(node: CoreNode): boolean {
  return ownKeywordsOf(node).length === 0;
}

/** What a node refers to, if it is a bare reference and constrains nothing itself. */
export function referredTo(node: CoreNode): CoreNode | undefined {
  const only = node.allOf?.length === 1 ? node.allOf[0] : undefined;
  return only && !only.standsFor && ownKeywordsOf(node).length === 1 ? only : undefined;
}

/** What a chain of bare references leads to. */
export function targetOf(node: CoreNode): CoreNode {
  const next = referredTo(node);
  return next ? targetOf(next) : node;
}

/** The value that the author gave a keyword on this very node. */
export function writtenValue({ source }: CoreNode, keyword: string): JsonValue | undefined {
  return isJsonObject(source) ? getOwn(source, keyword) : undefined;
}

/** The first `title`, `description` or such that a node or what it refers to carries. */
export function annotationOf(node: CoreNode, keyword: string): JsonValue | undefined {
  return conjunctsOf(node)
    .map((part) => writtenValue(part, keyword))
    .find((value) => value !== undefined);
}
