import { conditionOf, demandsOf, type Scope, scopeOf } from "../../explain/conditions.ts";
import { describeType } from "../../explain/wording.ts";
import type { JsonValue } from "../../json/value.ts";
import { type CoreNode, type CoreType, createNode } from "../../schema/core.ts";
import { excerptOf, listOf, shorten } from "../../text/phrases.ts";
import { capitalise } from "../../text/words.ts";
import { type Both, code, type Version } from "../change.ts";
import { ALL_TYPES } from "./nodes.ts";
import type { Place, View, Walk } from "./place.ts";

const LONGEST_RULE = 300;
const LONGEST_VALUE = 40;
const MOST_CHOICES = 8;

/** How a sentence names the value at a path. */
export function subjectOf({ side, typeName }: Walk, path: string): string {
  if (typeName !== undefined) return code(path);
  if (side === "input") return path === "" ? "the input" : code(path);
  if (path === "[]") return "each item of the result";
  return path === "" ? "the result" : `the result's ${code(path)}`;
}

/** Opens a clause with the conditions under which it holds, and makes it a sentence. */
export function sentenceAt({ conditions }: Place, clause: string): string {
  return capitalise(
    conditions.length > 0 ? `when ${listOf(conditions)}, ${clause}.` : `${clause}.`,
  );
}

/** Each demand completes "must": "be at least 1". */
export function demandClause(subject: string, { before, after }: Both<string | undefined>): string {
  if (before === undefined) return `${subject} must now ${after}`;
  if (after === undefined) return `${subject} no longer has to ${before}`;
  return `${subject} must now ${after}, where it had to ${before}`;
}

export function sayValue(value: JsonValue): string {
  return excerptOf(value, LONGEST_VALUE);
}

export function sayChoices(values: readonly JsonValue[]): string {
  return listOf(values.map(sayValue), "or", MOST_CHOICES);
}

export function nounOfTypes(types: readonly CoreType[]): string {
  if (types.length === ALL_TYPES.length) return "any value";
  return types.length === 0 ? "" : describeType(createNode({ types }));
}

function scopeAt({ nodes, place }: View, version: Version): Scope {
  return scopeOf(place.path, new Set(nodes[version].flatMap(({ required = [] }) => required)));
}

/** A rule in the words that error messages use. Empty when it has none. */
export function sayRule(view: View, version: Version, rule: CoreNode): string {
  return shorten(demandsOf(rule, scopeAt(view, version)).join("; "), LONGEST_RULE);
}

export function sayCondition(view: View, test: CoreNode, isNegated: boolean): string {
  const condition = conditionOf(test, scopeAt(view, "after"), isNegated);
  return shorten(condition, LONGEST_RULE) || `its condition ${isNegated ? "fails" : "holds"}`;
}
