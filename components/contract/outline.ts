import type { SharedDefinitions } from "@/lib/engine/contract/types";
import { constraintsOf } from "@/lib/engine/explain/wording";
import { getOwn, isJsonObject, type JsonValue } from "@/lib/engine/json/value";
import { type CoreNode, isFalseNode } from "@/lib/engine/schema/core";
import { parseSharedReference } from "@/lib/engine/shared/references";

/** One level of a schema, as documentation shows it. Deeper levels are read when they are opened. */
export interface Outline {
  type: string;
  sharedType?: string;
  description?: string;
  defaultValue?: JsonValue;
  values?: readonly JsonValue[];
  constraints: string[];
  fields: OutlineField[];
  /** Alternatives that bring fields or limits of their own. */
  variants: { title: string; node: CoreNode }[];
}

export interface OutlineField {
  name: string;
  isRequired: boolean;
  node: CoreNode;
}

/** These are shown as the type, the values and the fields, and need no sentence. */
const SHOWN_APART = ["type", "enum", "const", "required"];

const isNull = ({ types }: CoreNode): boolean => types?.length === 1 && types[0] === "null";
const branchesOf = (node: CoreNode): CoreNode[] => [...(node.oneOf ?? []), ...(node.anyOf ?? [])];

/** A node and all that applies with it. "X or null" counts as X. */
function partsOf(node: CoreNode): CoreNode[] {
  const parts = new Set([node]);
  for (const part of parts) {
    const others = branchesOf(part).filter((branch) => !isNull(branch));
    const joined = [...(part.allOf ?? []), ...(others.length === 1 ? others : [])];
    for (const next of joined) if (!next.standsFor) parts.add(next);
  }
  return [...parts];
}

function keywordOf(parts: CoreNode[], keyword: string): JsonValue | undefined {
  return parts
    .map(({ source }) => (isJsonObject(source) ? source[keyword] : undefined))
    .find((value) => value !== undefined);
}

function textOf(parts: CoreNode[], keyword: string): string | undefined {
  const value = keywordOf(parts, keyword);
  return typeof value === "string" ? value : undefined;
}

function typesOf(node: CoreNode): string[] {
  const parts = partsOf(node);
  const branches = parts.flatMap(branchesOf);
  const declared = parts.find(({ types }) => types)?.types;
  const types = declared
    ? [...declared, ...(!node.types && branches.some(isNull) ? ["null"] : [])]
    : branches.flatMap(typesOf);
  return [...new Set(types)];
}

function sharedTypeOf(parts: CoreNode[], shared: SharedDefinitions): string | undefined {
  const name = parseSharedReference(keywordOf(parts, "$ref"), "type")?.name;
  return name !== undefined && getOwn(shared, name) !== undefined ? name : undefined;
}

function fieldsOf(parts: CoreNode[]): OutlineField[] {
  const required = new Set(parts.flatMap((part) => part.required ?? []));
  const fields = new Map<string, OutlineField>();
  for (const [name, node] of parts.flatMap((part) => [...(part.properties ?? [])])) {
    if (!fields.has(name) && !isFalseNode(node))
      fields.set(name, { name, node, isRequired: required.has(name) });
  }
  return [...fields.values()];
}

function constraintPhrases(parts: CoreNode[]): string[] {
  return parts
    .flatMap((part) => constraintsOf(part))
    .filter(({ keyword }) => !SHOWN_APART.includes(keyword))
    .map(({ verb, rest }) => (verb === "be" ? rest : `must ${verb} ${rest}`));
}

/** A list is outlined together with its items, whose fields are what a reader is after. */
export function outlineOf(node: CoreNode, shared: SharedDefinitions): Outline {
  const own = partsOf(node);
  const item = own.find(({ items }) => items && !isFalseNode(items))?.items;
  const ofItem = item ? partsOf(item) : [];
  const all = [...own, ...ofItem];
  const itemType = item ? typesOf(item).join(" or ") : "";
  const alternatives =
    all
      .map((part) => branchesOf(part).filter((branch) => !isNull(branch)))
      .find((branches) => branches.length > 1) ?? [];
  const hasSubstance = (branch: CoreNode): boolean =>
    partsOf(branch).some((part) => part.properties || part.values || part.items) ||
    constraintPhrases(partsOf(branch)).length > 0;

  return {
    type: typesOf(node)
      .map((type) => (type === "array" && itemType ? `array of ${itemType}` : type))
      .join(" or "),
    sharedType: sharedTypeOf(all, shared),
    description: textOf(all, "description"),
    defaultValue: keywordOf(own, "default"),
    values: all.find(({ values }) => values)?.values,
    constraints: [
      ...constraintPhrases(own),
      ...constraintPhrases(ofItem).map((phrase) => `each ${phrase}`),
    ],
    fields: fieldsOf(all),
    variants: alternatives.some(hasSubstance)
      ? alternatives.map((branch, index) => ({
          title: textOf(partsOf(branch), "title") ?? `Option ${index + 1}`,
          node: branch,
        }))
      : [],
  };
}
