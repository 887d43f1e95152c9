import type { JsonType, JsonValue } from "../json/value.ts";
import type { Format } from "./formats.ts";
import type { Pattern } from "./pattern.ts";
import type { Schema } from "./types.ts";

export type CoreType = JsonType | "integer";

/**
 * A schema in lowered form, which validation, explanation and inclusion all read.
 *
 * - A value passes a node when it meets every constraint that is set. As in JSON Schema, a
 *   constraint on one type lets the other types through. A node with no constraints is `true`.
 * - References are resolved: the target of `$ref` or `$dynamicRef` is a member of `allOf`.
 * - `unevaluatedProperties` and `unevaluatedItems` are rewritten into plain members of `allOf`.
 * - Nodes form a graph. Every cycle passes through a property, a property's name or an item, so
 *   following only `allOf`, `anyOf`, `oneOf`, `not`, `conditional` and `dependentSchemas` ends.
 * - Absent constraints are `undefined`. Nodes never change after lowering.
 */
export interface CoreNode extends CoreConstraints {
  /** Where the node was written, in the schema with its shared types bundled. */
  pointer: string;
  /** What was written there, for descriptions and examples. `true` on a node made by rewriting. */
  source: Schema;
  /** Several paths lead here, so a verdict on this node is worth remembering. */
  isReused?: boolean;
  /** On the node that stands for an `unevaluated*` keyword: what it means. It adds no constraint. */
  standsFor?: UnevaluatedRule;
}

export interface CoreConstraints {
  /** Empty for the schema `false`. "integer" is never listed beside "number". */
  types?: readonly CoreType[];
  /** From `enum` and `const`. May be empty. */
  values?: readonly JsonValue[];

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  /** Exact in decimal. */
  multipleOf?: number;

  /** Lengths count code points. */
  minLength?: number;
  maxLength?: number;
  pattern?: Pattern;
  /** Set only for a format that is asserted. All of them constrain strings. */
  format?: Format;

  prefixItems?: readonly CoreNode[];
  /** Applies past `prefixItems`. */
  items?: CoreNode;
  /** `min` is 1 and `max` is Infinity unless the schema says otherwise. */
  contains?: { node: CoreNode; min: number; max: number };
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;

  properties?: ReadonlyMap<string, CoreNode>;
  patternProperties?: readonly { pattern: Pattern; node: CoreNode }[];
  /** Applies to keys that this node's own `properties` and `patternProperties` do not match. */
  additionalProperties?: CoreNode;
  propertyNames?: CoreNode;
  required?: readonly string[];
  minProperties?: number;
  maxProperties?: number;
  dependentRequired?: ReadonlyMap<string, readonly string[]>;
  dependentSchemas?: ReadonlyMap<string, CoreNode>;

  allOf?: readonly CoreNode[];
  anyOf?: readonly CoreNode[];
  oneOf?: readonly CoreNode[];
  not?: CoreNode;
  conditional?: { if: CoreNode; then?: CoreNode; else?: CoreNode };
}

export interface UnevaluatedRule {
  keyword: "unevaluatedProperties" | "unevaluatedItems";
  /** What a property or item must pass when nothing else evaluates it. */
  node: CoreNode;
  /** The nodes that may evaluate it, each counting only for values that pass its `when`. */
  evaluators: readonly { node: CoreNode; when?: CoreNode; evaluatesAll: boolean }[];
}

/** Every node is made here with every field, so that code reading nodes sees a single shape. */
export function createNode(
  constraints: CoreConstraints = {},
  pointer = "",
  source: Schema = true,
): CoreNode {
  const node: CoreNode = {
    pointer,
    source,
    isReused: undefined,
    standsFor: undefined,
    types: undefined,
    values: undefined,
    minimum: undefined,
    maximum: undefined,
    exclusiveMinimum: undefined,
    exclusiveMaximum: undefined,
    multipleOf: undefined,
    minLength: undefined,
    maxLength: undefined,
    pattern: undefined,
    format: undefined,
    prefixItems: undefined,
    items: undefined,
    contains: undefined,
    minItems: undefined,
    maxItems: undefined,
    uniqueItems: undefined,
    properties: undefined,
    patternProperties: undefined,
    additionalProperties: undefined,
    propertyNames: undefined,
    required: undefined,
    minProperties: undefined,
    maxProperties: undefined,
    dependentRequired: undefined,
    dependentSchemas: undefined,
    allOf: undefined,
    anyOf: undefined,
    oneOf: undefined,
    not: undefined,
    conditional: undefined,
  };
  return Object.assign(node, constraints);
}

/** Each type once, and "integer" only where "number" does not already take it in. */
export function withoutRedundantInteger(types: readonly CoreType[]): CoreType[] {
  const unique = new Set(types);
  if (unique.has("number")) unique.delete("integer");
  return [...unique];
}

/** Whether a node is the schema `false`. Other nodes may accept nothing too. */
export function isFalseNode(node: CoreNode): boolean {
  return node.types?.length === 0;
}

/** The children that apply to the same value as the node itself. */
export function inPlaceChildren(node: CoreNode): CoreNode[] {
  const { conditional } = node;
  return [
    ...(node.allOf ?? []),
    ...(node.anyOf ?? []),
    ...(node.oneOf ?? []),
    ...(node.dependentSchemas?.values() ?? []),
    node.not,
    conditional?.if,
    conditional?.then,
    conditional?.else,
  ].filter((child) => child !== undefined);
}

/** The children that apply to a value's items, properties or property names. */
export function nestedChildren(node: CoreNode): CoreNode[] {
  return [
    ...(node.prefixItems ?? []),
    ...(node.properties?.values() ?? []),
    ...(node.patternProperties?.map((entry) => entry.node) ?? []),
    node.items,
    node.contains?.node,
    node.additionalProperties,
    node.propertyNames,
  ].filter((child) => child !== undefined);
}
