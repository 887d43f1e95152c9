import { appendPointer } from "../../json/pointer.ts";
import {
  ANYTHING,
  allOfNodes,
  arrayWithItem,
  notNode,
  objectWith,
  objectWithField,
} from "../../schema/build.ts";
import type { CoreNode } from "../../schema/core.ts";
import { ownUnionsOf } from "../../schema/shape.ts";

/** A subschema, with the place in a payload that it applies to. */
export interface Site {
  node: CoreNode;
  pointer: string;
  /** Whether it is the schema of a field or an item, and no branch or part of another. */
  isMember?: boolean;
  /** A rule for the whole payload: it reaches this site, and the value there passes `rule`. */
  lift(rule?: CoreNode): CoreNode;
}

/** Examples are for reading, so they stop where a reader would. */
const MOST_SITES = 400;

/** The subschemas that a valid payload can reach, the shallowest first and each only once. */
export function sitesOf(root: CoreNode): Site[] {
  const sites: Site[] = [{ node: root, pointer: "", lift: (rule = ANYTHING) => rule }];
  const seen = new Set([root]);
  for (const site of sites) {
    for (const child of childrenOf(site)) {
      if (sites.length >= MOST_SITES) return sites;
      if (seen.has(child.node) || child.node.standsFor) continue;
      seen.add(child.node);
      sites.push(child);
    }
  }
  return sites;
}

function* childrenOf({ node: parent, pointer, lift }: Site): Generator<Site> {
  const inPlace = (node: CoreNode, guard = ANYTHING): Site => ({
    node,
    pointer,
    lift: (rule = ANYTHING) => lift(allOfNodes([guard, rule])),
  });
  for (const member of parent.allOf ?? []) yield inPlace(member);
  for (const branch of ownUnionsOf(parent).flat()) yield inPlace(branch, branch);
  for (const [key, node] of parent.dependentSchemas ?? []) yield inPlace(node, objectWith([key]));
  const { conditional } = parent;
  if (conditional?.then) yield inPlace(conditional.then, conditional.if);
  if (conditional?.else) yield inPlace(conditional.else, notNode(conditional.if));

  for (const [key, node] of parent.properties ?? []) {
    yield {
      node,
      pointer: appendPointer(pointer, key),
      isMember: true,
      lift: (rule = ANYTHING) => lift(objectWithField(key, rule)),
    };
  }
  const items = [...(parent.prefixItems ?? []), ...(parent.items ? [parent.items] : [])];
  for (const [index, node] of items.entries()) {
    yield {
      node,
      pointer: appendPointer(pointer, index),
      isMember: true,
      lift: (rule = ANYTHING) => lift(arrayWithItem(index, rule)),
    };
  }
}
