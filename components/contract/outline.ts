import type { SharedDefinitions } from "@/lib/engine/contract/types";
import { conjugate, constraintsOf } from "@/lib/engine/explain/wording";
import { getOwn, type JsonValue } from "@/lib/engine/json/value";
import { allOfNodes } from "@/lib/engine/schema/build";
import type { CoreNode } from "@/lib/engine/schema/core";
import {
  acceptsNothing,
  annotationOf,
  conjunctsOf,
  fieldsOf,
  itemsOf,
  ownUnionsOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "@/lib/engine/schema/shape";
import { parseSharedReference } from "@/lib/engine/shared/references";

/** One level of a schema, as documentation shows it. Deeper levels are read when they are opened. */
export interface Outline {
  type: string;
  sharedType?: string;
  description?: string;
  values?: readonly JsonValue[];
  /** Sentences about bounds, formats and the default. */
  limits: string[];
  fields: { name: string; isRequired: boolean; node: CoreNode }[];
  /** Alternatives that say more than their type. */
  variants: { title: string; node: CoreNode }[];
}

function alternativesOf(node: CoreNode): CoreNode[] {
  const [union = []] = conjunctsOf(node).flatMap(ownUnionsOf);
  return union.filter((branch) => typesOf(branch)?.join() !== "null");
}

/** "X or null" is documented as X. */
export function withoutNull(node: CoreNode): CoreNode {
  const alternatives = alternativesOf(node);
  return alternatives.length === 1 ? allOfNodes([node, ...alternatives]) : node;
}

function textOf(node: CoreNode, keyword: string): string | undefined {
  const value = annotationOf(node, keyword);
  return typeof value === "string" ? value : undefined;
}

function sharedTypeOf(node: CoreNode, shared: SharedDefinitions): string | undefined {
  const name = parseSharedReference(textOf(node, "$ref"), "type")?.name;
  return name !== undefined && getOwn(shared, name) !== undefined ? name : undefined;
}

function limitOf(opening: string, node: CoreNode): string[] {
  const constraints = constraintsOf(node).map((each) =>
    each.keyword === "pattern" ? { ...each, rest: `\`${each.expected}\`` } : each,
  );
  return constraints.length > 0 ? [`${opening} ${conjugate(constraints, "must")}.`] : [];
}

function hasDetail(node: CoreNode): boolean {
  const count = fieldsOf(node).size + constraintsOf(node).length + alternativesOf(node).length;
  return count > 0 || itemsOf(node) !== undefined || valuesOf(node) !== undefined;
}

/** A list is outlined together with its items, whose fields are what a reader is after. */
export function outlineOf(written: CoreNode, shared: SharedDefinitions): Outline {
  const node = withoutNull(written);
  const items = itemsOf(node);
  const item = items && !acceptsNothing(items) ? withoutNull(items) : undefined;
  const content = item ?? node;
  const itemType = item && typesOf(item)?.join(" or ");
  const fallback = annotationOf(node, "default");
  const alternatives = alternativesOf(content);
  const values = valuesOf(content);
  const isChoice = !values && alternatives.length > 1 && alternatives.some(hasDetail);

  return {
    type:
      typesOf(written)
        ?.map((type) => (type === "array" && itemType ? `array of ${itemType}` : type))
        .join(" or ") ?? "",
    sharedType: sharedTypeOf(node, shared) ?? sharedTypeOf(content, shared),
    description: textOf(node, "description") ?? textOf(content, "description"),
    values,
    limits: [
      ...limitOf("Must", node),
      ...(item ? limitOf("Each must", item) : []),
      ...(fallback === undefined ? [] : [`Defaults to \`${JSON.stringify(fallback)}\`.`]),
    ],
    fields: [...fieldsOf(content)]
      .filter(([, field]) => !acceptsNothing(field))
      .map(([name, field]) => ({ name, node: field, isRequired: requiredOf(content).has(name) })),
    variants: (isChoice ? alternatives : []).map((branch, index) => ({
      title: textOf(branch, "title") ?? `Option ${index + 1}`,
      node: branch,
    })),
  };
}
