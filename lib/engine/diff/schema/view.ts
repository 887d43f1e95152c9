import { appendPointer } from "../../json/pointer.ts";
import type { CoreNode, CoreType } from "../../schema/core.ts";
import { writtenValue } from "../../schema/shape.ts";
import { type Both, mapBoth } from "../change.ts";
import { describersOf } from "./nodes.ts";
import type { View } from "./place.ts";

/** Whether both versions take values of a type. If not, the changed type says all there is to say. */
export function bothTake({ types }: View, type: CoreType): boolean {
  const takes = (listed: readonly CoreType[]): boolean =>
    listed.includes(type) ||
    (type === "number" && listed.includes("integer")) ||
    (type === "integer" && listed.includes("number"));
  return takes(types.before) && takes(types.after);
}

/** The place of the first of these keywords that is written, else that of the value's schema. */
export function pointersOf(view: View, keywords: readonly string[]): Both<string | undefined> {
  return mapBoth(view.nodes, (nodes) => {
    for (const node of nodes) {
      const keyword = keywords.find((candidate) => writtenValue(node, candidate) !== undefined);
      if (keyword !== undefined) return appendPointer(node.pointer, keyword);
    }
    return undefined;
  });
}

/** Every node that may declare a part of the place's value. */
export function declarersOf({ nodes, place }: View): Both<CoreNode[]> {
  return mapBoth(nodes, (own, version) => [...describersOf(own), ...place.inherited[version]]);
}
