import { type CoreNode, createNode } from "../../../schema/core.ts";
import { appendPath } from "../../../text/field-path.ts";
import { mapBoth } from "../../change.ts";
import { ANYTHING, describersOf } from "../nodes.ts";
import type { View, Walk } from "../place.ts";
import { bothTake, declarersOf } from "../view.ts";
import { compareSlot } from "./slots.ts";

function itemNodes(nodes: readonly CoreNode[], index: number): CoreNode[] {
  return nodes.flatMap((node) => node.prefixItems?.[index] ?? node.items ?? []);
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
  if (!candidates.some((node) => node.items ?? node.prefixItems)) return;

  const tupleLength = Math.max(...candidates.map((node) => node.prefixItems?.length ?? 0));
  const declarers = declarersOf(view);
  for (let index = 0; index <= tupleLength; index++) {
    const isRest = index === tupleLength;
    compareSlot(walk, view, {
      path: isRest ? `${place.path}[]` : appendPath(place.path, index),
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
