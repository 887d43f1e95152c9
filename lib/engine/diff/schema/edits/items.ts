import { ANYTHING } from "../../../schema/build.ts";
import { type CoreNode, createNode } from "../../../schema/core.ts";
import { appendPath } from "../../../text/field-path.ts";
import { mapBoth } from "../../change.ts";
import { describersOf, itemOf, tupleLengthOf } from "../nodes.ts";
import type { View, Walk } from "../place.ts";
import { bothTake, declarersOf } from "../view.ts";
import { compareSlot } from "./slots.ts";

function itemNodes(nodes: readonly CoreNode[], index: number): CoreNode[] {
  return nodes.flatMap((node) => itemOf(node, index) ?? []);
}

/** Compares each position of a tuple, and then all later items as one. */
export function compareItems(walk: Walk, view: View): void {
  if (!bothTake(view, "array")) return;
  const { nodes, unpaired, place } = view;
  const candidates = [
    ...nodes.before,
    ...nodes.after,
    ...describersOf([...unpaired.before, ...unpaired.after]),
  ];
  const tupleLength = tupleLengthOf(candidates);
  if (!candidates.some((node) => itemOf(node, 0))) return;

  const declarers = declarersOf(view);
  for (let index = 0; index <= tupleLength; index++) {
    const isRest = index === tupleLength;
    compareSlot(walk, view, {
      path: isRest ? `${place.path}[]` : appendPath(place.path, index),
      member: index,
      own: mapBoth(nodes, (own) => itemNodes(own, index)),
      anywhere: mapBoth(declarers, (all) => itemNodes(all, index)),
      lift: (inner) => {
        const earlier = Array.from({ length: index }, () => ANYTHING);
        if (!isRest) return createNode({ prefixItems: [...earlier, inner] });
        return createNode({ prefixItems: index > 0 ? earlier : undefined, items: inner });
      },
    });
  }
}
