import { jsonEqual } from "../../json/value.ts";
import { ANYTHING, allOfNodes } from "../../schema/build.ts";
import { type CoreNode, type CoreType, createNode, inPlaceChildren } from "../../schema/core.ts";
import { appliedTo, nodesReached } from "../../schema/graph.ts";
import { remembered } from "../../schema/remember.ts";
import { BOOKKEEPING, coreTypeOf, valuesOf } from "../../schema/shape.ts";

/** Passes any value that lacks the field. */
export function withField(name: string, node: CoreNode): CoreNode {
  return createNode({ properties: new Map([[name, node]]) });
}

export function allowingFields(names: Iterable<string>): Map<string, CoreNode> {
  return new Map([...names].map((name) => [name, ANYTHING]));
}

/** The nodes that a value must all pass, outermost first, with the stand-ins for `unevaluated*`. */
export function partsOf(roots: readonly CoreNode[]): CoreNode[] {
  return nodesReached(roots, (node) => (node.standsFor ? [] : (node.allOf ?? [])));
}

/** The nodes that may describe the value, whichever branches and conditions apply to it. */
export function describersOf(roots: readonly CoreNode[]): CoreNode[] {
  return nodesReached(roots, (node) =>
    node.standsFor
      ? []
      : inPlaceChildren(node).filter(
          (child) => child !== node.not && child !== node.conditional?.if,
        ),
  );
}

/** Every key that the nodes speak of, since a required key is one that calls use. */
export function namesIn(roots: readonly CoreNode[]): string[] {
  return appliedTo(roots).flatMap((node) => [
    ...(node.properties?.keys() ?? []),
    ...(node.required ?? []),
    ...[...(node.dependentRequired ?? [])].flat(2),
    ...(node.dependentSchemas?.keys() ?? []),
  ]);
}

/** What nodes demand of a field, short of what their patterns do. */
export function fieldIn(nodes: readonly CoreNode[], name: string): CoreNode {
  return allOfNodes(
    nodes.flatMap(
      ({ properties, patternProperties, additionalProperties }) =>
        properties?.get(name) ?? (patternProperties ? undefined : additionalProperties) ?? [],
    ),
  );
}

/** The schema for keys that a node does not name, from either keyword that gives one. */
export function restOf(node: CoreNode): CoreNode | undefined {
  const { standsFor } = node;
  return standsFor?.keyword === "unevaluatedProperties"
    ? standsFor.node
    : node.additionalProperties;
}

/** The keys that `propertyNames` lists one by one. */
export function listedNamesIn(nodes: readonly CoreNode[]): string[] {
  return nodes
    .flatMap(({ propertyNames }) => (propertyNames && valuesOf(propertyNames)) ?? [])
    .filter((name) => typeof name === "string");
}

export function tupleLengthOf(nodes: readonly CoreNode[]): number {
  return nodes.reduce((longest, node) => Math.max(longest, node.prefixItems?.length ?? 0), 0);
}

/** Whether a node stands for an `unevaluatedItems` that says what `items` could. */
export function standsForItems({ standsFor }: CoreNode): boolean {
  return (
    standsFor?.keyword === "unevaluatedItems" &&
    standsFor.evaluators.every(({ node, when }) => !when && !node.contains)
  );
}

/** The schema that a node gives the item at an index, from whichever keyword gives one. */
export function itemOf(node: CoreNode, index: number): CoreNode | undefined {
  const { standsFor } = node;
  if (!standsFor || !standsForItems(node)) return node.prefixItems?.[index] ?? node.items;
  const evaluated = tupleLengthOf(standsFor.evaluators.map((evaluator) => evaluator.node));
  return index < evaluated ? undefined : standsFor.node;
}

/** "number" here means a number with a fraction, so that sets of types intersect plainly. */
export const ALL_TYPES: readonly CoreType[] = [
  "object",
  "array",
  "string",
  "number",
  "integer",
  "boolean",
  "null",
];

const typesOfNode: (node: CoreNode) => readonly CoreType[] = remembered((node) => {
  const limits = [
    node.types?.flatMap((type): CoreType[] => (type === "number" ? ["number", "integer"] : [type])),
    node.values?.map(coreTypeOf),
    node.anyOf?.flatMap(typesOfNode),
    node.oneOf?.flatMap(typesOfNode),
    node.allOf && possibleTypes(node.allOf),
  ];
  return ALL_TYPES.filter((type) => limits.every((limit) => limit?.includes(type) ?? true));
});

/** The types that a value may have and pass all of the nodes. */
export function possibleTypes(nodes: readonly CoreNode[]): readonly CoreType[] {
  return ALL_TYPES.filter((type) => nodes.every((node) => typesOfNode(node).includes(type)));
}

/** Whether two nodes are built alike, descriptions aside. Nodes that are not may still agree. */
export function isSameNode(left: CoreNode, right: CoreNode): boolean {
  // Visiting pairs from a queue, each once, ends on recursive schemas.
  const visited = new Map<CoreNode, Set<CoreNode>>();
  const queue: [CoreNode, CoreNode][] = [[left, right]];

  const isSamePart = (one: unknown, other: unknown): boolean => {
    if (one === other) return true;
    if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
    if ("pointer" in one) return queue.push([one as CoreNode, other as CoreNode]) > 0;
    if ("test" in one) return "source" in one && one.source === (other as typeof one).source;
    if (one instanceof Map && other instanceof Map) {
      return (
        one.size === other.size && [...one].every(([key, part]) => isSamePart(part, other.get(key)))
      );
    }
    const keys = Object.keys(one) as (keyof typeof one)[];
    return (
      keys.length === Object.keys(other).length &&
      keys.every((key) => isSamePart(one[key], other[key]))
    );
  };

  for (const [one, other] of queue) {
    const partners = visited.get(one) ?? new Set();
    if (partners.has(other)) continue;
    visited.set(one, partners.add(other));
    for (const key of Object.keys(one) as (keyof CoreNode)[]) {
      if (BOOKKEEPING.has(key)) continue;
      const isSame =
        key === "values" ? jsonEqual(one.values, other.values) : isSamePart(one[key], other[key]);
      if (!isSame) return false;
    }
  }
  return true;
}
