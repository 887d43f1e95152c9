import { addTo } from "../../json/buckets.ts";
import { ANYTHING, allOfNodes, anyOfNodes } from "../../schema/build.ts";
import { type CoreNode, createNode } from "../../schema/core.ts";
import type { Version } from "../change.ts";
import type { Place } from "./place.ts";

/** What the value at a place must pass. */
export interface Demand {
  place: Place;
  rule: CoreNode;
}

interface ProbeOptions {
  refuser: Version;
  /** Such demands count only where the refuser has no other branch that takes the value. */
  areWritten: boolean;
  /** Follows only the shortest way into each place, which costs far less in a recursive schema. */
  isDirect?: boolean;
}

/**
 * Turns demands on places into one on the whole payload: a payload fails the result when, by any
 * way in, it reaches one of the places and fails the demand there.
 */
export function probeFor(demands: readonly Demand[], options: ProbeOptions): CoreNode {
  const { refuser, areWritten, isDirect } = options;
  const nodes = new Map<Place, CoreNode>();
  const parts = new Map<Place, CoreNode[]>();
  const addPart = (place: Place, part: CoreNode): void => {
    if (!nodes.has(place)) nodes.set(place, createNode());
    addTo(parts, place, part);
  };
  for (const { place, rule } of demands) addPart(place, rule);

  let probe = ANYTHING;
  for (const [place, node] of nodes) {
    const entrances = isDirect ? place.entrances.slice(0, place.isRoot ? 0 : 1) : place.entrances;
    node.isReused = entrances.length > 1;
    if (place.isRoot) probe = node;
    for (const { parent, lift } of entrances) addPart(parent, lift(node, refuser, areWritten));
  }
  // The nodes are filled in last, because in a recursive schema they refer to each other.
  for (const [place, node] of nodes) {
    const rules = allOfNodes(parts.get(place) ?? []);
    const hasExcuse = areWritten && place.hasMergedBranches;
    node.allOf = [hasExcuse ? anyOfNodes([rules, allOfNodes(place.roots[refuser])]) : rules];
  }
  return probe;
}
