import type { JsonValue } from "@/lib/engine/json/value";
import { anyOfNodes } from "@/lib/engine/schema/build";
import type { CoreNode } from "@/lib/engine/schema/core";
import { nodesReached } from "@/lib/engine/schema/graph";
import {
  acceptsNothing,
  casesOf,
  conjunctsOf,
  declarationsIn,
  fieldsOf,
  itemsOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "@/lib/engine/schema/shape";
import { withoutNull } from "./outline";

export interface Member {
  name: string;
  node: CoreNode;
  isRequired: boolean;
}

/** How a form asks for a value. "json" takes whatever is typed, for all that has no better control. */
export type PayloadShape =
  | { kind: "choice"; values: readonly JsonValue[] }
  | { kind: "object"; members: Member[] }
  | { kind: "list"; item: CoreNode }
  | { kind: "text" | "number" | "json" };

/** An object's fields, then those that only some of its branches declare. */
export function membersOf(node: CoreNode): Member[] {
  const own = fieldsOf(node);
  const inBranches = [...declarationsIn(nodesReached(casesOf(node), casesOf).flatMap(conjunctsOf))]
    .filter(([name]) => !own.has(name))
    .map(([name, declarations]) => [name, anyOfDeclared(declarations)] as const);
  return [...own, ...inBranches]
    .filter(([, field]) => !acceptsNothing(field))
    .map(([name, field]) => ({ name, node: field, isRequired: requiredOf(node).has(name) }));
}

/** The branches that refuse a field say nothing of what it is. */
function anyOfDeclared(declarations: CoreNode[]): CoreNode {
  return anyOfNodes(declarations.filter((declaration) => !acceptsNothing(declaration)));
}

/** One level at a time, since a type may hold itself. */
export function payloadShapeOf(written: CoreNode): PayloadShape {
  const values = valuesOf(written);
  if (values) return { kind: "choice", values };
  const node = withoutNull(written);
  const [type, ...others] = typesOf(node)?.filter((name) => name !== "null") ?? [];
  if (others.length > 0) return { kind: "json" };
  if (type === "boolean") return { kind: "choice", values: [true, false] };
  if (type === "string") return { kind: "text" };
  if (type === "number" || type === "integer") return { kind: "number" };
  const item = type === "array" && itemsOf(node);
  if (item && !acceptsNothing(item)) return { kind: "list", item };
  const members = type === "object" || type === undefined ? membersOf(node) : [];
  return members.length > 0 ? { kind: "object", members } : { kind: "json" };
}

/** What a new item, or an object that was left out, starts as. */
export function blankOf(shape: PayloadShape): JsonValue {
  if (shape.kind === "choice") return shape.values[0] ?? null;
  return { object: {}, list: [], text: "", number: 0, json: null }[shape.kind];
}
