import { declarationsIn, isUnconstrained } from "../../explain/shape.ts";
import { type CoreNode, createNode, isFalseNode } from "../../schema/core.ts";
import {
  ALL_TYPES,
  ANYTHING,
  conjunctsOf,
  describersOf,
  NOTHING,
  namesIn,
  restOf,
  typesOf,
} from "./nodes.ts";

/** Recursive unions can combine in many ways. Past this, deeper objects may hold any key. */
const MOST_NODES = 20_000;

/**
 * A node that passes the payloads whose keys are all declared by `root`, at any depth. Objects
 * that exist to hold unnamed keys stay open: maps, and nested objects that declare no field.
 */
export function declaredOnly(root: CoreNode, isWholePayload: boolean): CoreNode {
  const made = new Map<string, CoreNode>();
  const numbers = new Map<CoreNode, number>();
  const queue: { node: CoreNode; roots: readonly CoreNode[] }[] = [];

  const nodeFor = (roots: readonly CoreNode[]): CoreNode => {
    const types = new Set(roots.flatMap((node) => typesOf([node])));
    if (!types.has("object") && !types.has("array")) return ANYTHING;
    for (const node of roots) numbers.set(node, numbers.get(node) ?? numbers.size);
    const key = [...new Set(roots.map((node) => numbers.get(node)))].sort().join();
    const known = made.get(key);
    if (known) known.isReused = true;
    if (known || made.size >= MOST_NODES) return known ?? ANYTHING;
    const node = createNode();
    made.set(key, node);
    queue.push({ node, roots });
    return node;
  };

  const top = nodeFor([root]);
  for (const { node, roots } of queue) {
    const describers = describersOf(roots);
    const mustDeclare = (isWholePayload && node === top) || !isFreeForm(roots);
    if (mustDeclare) restrictKeys(node, roots, describers, nodeFor);
    const items = describers.flatMap((describer) =>
      [...(describer.prefixItems ?? []), describer.items ?? []].flat(),
    );
    const isTuple = describers.some(({ prefixItems }) => prefixItems);
    if (items.length > 0 && !isTuple && !hasUndescribedItems(roots)) node.items = nodeFor(items);
    else if (isTuple) node.prefixItems = tupleOf(describers).map(nodeFor);
  }
  return top;
}

function tupleOf(describers: readonly CoreNode[]): CoreNode[][] {
  const length = Math.max(...describers.map(({ prefixItems = [] }) => prefixItems.length));
  return Array.from({ length }, (_, index) =>
    describers.flatMap((node) => node.prefixItems?.[index] ?? node.items ?? []),
  );
}

function restrictKeys(
  node: CoreNode,
  roots: readonly CoreNode[],
  describers: readonly CoreNode[],
  nodeFor: (roots: readonly CoreNode[]) => CoreNode,
): void {
  const fields = declarationsIn(describers);
  const properties = new Map<string, CoreNode>();
  for (const name of namesIn(roots)) {
    if (!properties.has(name)) properties.set(name, nodeFor(fields.get(name) ?? []));
  }
  const rests = describers.flatMap((describer) => restOf(describer) ?? []);
  const isMap =
    rests.some((rest) => !isFalseNode(rest) && !isUnconstrained(rest)) ||
    (properties.size === 0 &&
      describers.some(({ propertyNames, minProperties }) => propertyNames ?? minProperties));
  node.properties = properties;
  const patterns = describers.flatMap(({ patternProperties = [] }) => patternProperties);
  // Where several schemas may describe one key, no one of them lists all that is declared.
  const isSoleDescriber = patterns.length === 1 && describers.length === 1 && properties.size === 0;
  node.patternProperties = patterns.map(({ pattern, node: value }) => ({
    pattern,
    node: isSoleDescriber ? nodeFor([value]) : ANYTHING,
  }));
  node.additionalProperties = isMap ? nodeFor(rests) : NOTHING;
}

/** Whether a value of a type can pass by some route on which `describes` holds for no node. */
function hasBareRoute(
  root: CoreNode,
  type: "object" | "array",
  describes: (node: CoreNode) => boolean,
  seen = new Map<CoreNode, boolean>(),
): boolean {
  const known = seen.get(root);
  if (known !== undefined) return known;
  const nodes = conjunctsOf([root]);
  const isBare =
    typesOf([root]).includes(type) &&
    !nodes.some(describes) &&
    nodes
      .flatMap((node) => (node.standsFor ? [] : [node.anyOf, node.oneOf]))
      .every(
        (branches) =>
          branches?.some((branch) => hasBareRoute(branch, type, describes, seen)) ?? true,
      );
  seen.set(root, isBare);
  return isBare;
}

function isFreeForm(roots: readonly CoreNode[]): boolean {
  const declares = (node: CoreNode): boolean =>
    (node.properties?.size ?? 0) > 0 || node.patternProperties !== undefined || isTypedMap(node);
  const listsObjects = describersOf(roots).some(({ values }) =>
    values?.some((value) => typeof value === "object" && value !== null),
  );
  // A branch that only adds a rule, such as `required`, declares nothing and frees nothing.
  const typed = roots.filter((root) => typesOf([root]).length < ALL_TYPES.length);
  return (
    listsObjects ||
    (typed.length > 0 ? typed : roots).some((root) => hasBareRoute(root, "object", declares))
  );
}

function isTypedMap(node: CoreNode): boolean {
  const rest = restOf(node);
  return rest !== undefined && !isUnconstrained(rest);
}

function hasUndescribedItems(roots: readonly CoreNode[]): boolean {
  const typed = roots.filter((root) => typesOf([root]).length < ALL_TYPES.length);
  return typed.some((root) => hasBareRoute(root, "array", (node) => node.items !== undefined));
}
