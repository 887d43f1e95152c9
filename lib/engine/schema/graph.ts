import { type CoreNode, inPlaceChildren, nestedChildren } from "./core.ts";

// Walks over lowered nodes. Each visits a node once, so it ends on recursive schemas.

type Step = (node: CoreNode) => Iterable<CoreNode>;

export function childrenOf(node: CoreNode): CoreNode[] {
  return [...inPlaceChildren(node), ...nestedChildren(node)];
}

/** The roots and every node that repeated steps lead to, the nearest first. */
export function nodesReached(roots: readonly CoreNode[], step: Step = childrenOf): CoreNode[] {
  const found = new Set(roots);
  for (const node of found) {
    for (const child of step(node)) found.add(child);
  }
  return [...found];
}

/** Every node that bears on the value itself, tests and rewritten keywords included. */
export function appliedTo(roots: readonly CoreNode[]): CoreNode[] {
  return nodesReached(roots, inPlaceChildren);
}

/** Every node that a root reaches, with the number of places that lead straight to it. */
export function usesOf(root: CoreNode, step: Step = childrenOf): Map<CoreNode, number> {
  const uses = new Map([[root, 1]]);
  for (const node of uses.keys()) {
    for (const child of step(node)) uses.set(child, (uses.get(child) ?? 0) + 1);
  }
  return uses;
}
