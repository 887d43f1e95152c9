import { addTo } from "../../json/buckets.ts";
import { type CoreNode, createNode } from "../../schema/core.ts";
import type { Version } from "../change.ts";
import { allOf, anyOf } from "./nodes.ts";
import type { Place } from "./place.ts";

/**
 * Turns a demand on one place into a demand on the whole payload: a payload fails the result when,
 * by any way in, it reaches the place and fails the demand there.
 *
 * A demand that `isWritten` in the refuser counts only where the refuser has no other branch that
 * takes the value.
 */
export function probeFor(
  target: Place,
  demand: CoreNode,
  refuser: Version,
  isWritten: boolean,
): CoreNode {
  const nodes = new Map<Place, CoreNode>([[target, createNode()]]);
  const parts = new Map<Place, CoreNode[]>([[target, [demand]]]);
  let root = target;
  for (const [place, node] of nodes) {
    node.isReused = place.entrances.length > 1;
    if (place.isRoot) root = place;
    for (const { parent, lift } of place.entrances) {
      if (!nodes.has(parent)) nodes.set(parent, createNode());
      addTo(parts, parent, lift(node, refuser, isWritten));
    }
  }
  // The nodes are filled in last, because in a recursive schema they refer to each other.
  for (const [place, node] of nodes) {
    const demands = allOf(parts.get(place) ?? []);
    const hasExcuse = isWritten && place.hasMergedBranches;
    node.allOf = [hasExcuse ? anyOf(demands, allOf(place.roots[refuser])) : demands];
  }
  return nodes.get(root) ?? demand;
}
