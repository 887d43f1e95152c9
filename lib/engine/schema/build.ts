import { type CoreNode, createNode } from "./core.ts";

// Nodes that no author wrote, for putting a question about those that one did.

export const ANYTHING = createNode();
export const NOTHING = createNode({ types: [] });

/** One node that means all of the given ones. */
export function allOfNodes(nodes: readonly CoreNode[]): CoreNode {
  const [first = ANYTHING] = nodes;
  return nodes.length <= 1 ? first : createNode({ allOf: nodes }, first.pointer);
}

export function anyOfNodes(nodes: readonly CoreNode[]): CoreNode {
  return createNode({ anyOf: nodes });
}

export function notNode(node: CoreNode): CoreNode {
  return createNode({ not: node });
}

/** An object that has these keys, and perhaps others. */
export function objectWith(keys: readonly string[]): CoreNode {
  return createNode({ types: ["object"], required: keys });
}

/** An object that has a field, whose value passes `field`. */
export function objectWithField(name: string, field: CoreNode): CoreNode {
  return createNode({ types: ["object"], required: [name], properties: new Map([[name, field]]) });
}

/** An array that has an item at an index, which passes `item`. */
export function arrayWithItem(index: number, item: CoreNode): CoreNode {
  const prefixItems = [...Array<CoreNode>(index).fill(ANYTHING), item];
  return createNode({ types: ["array"], minItems: index + 1, prefixItems });
}
