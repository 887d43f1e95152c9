import { rulesOf } from "../explain/describe.ts";
import {
  type Constraint,
  conjugate,
  constraintsOf,
  describeUnion,
  describeValue,
} from "../explain/wording.ts";
import type { CoreNode } from "../schema/core.ts";
import {
  acceptsNothing,
  allowsType,
  conjunctsOf,
  isUnconstrained,
  ownKeywordsOf,
  typesOf,
} from "../schema/shape.ts";
import { flatten, unevaluatedRulesOf } from "./hoist.ts";
import { dropRule, type Translation, type Written } from "./translation.ts";

export function constraintSentence(constraint: Constraint): string {
  return `Must ${conjugate([constraint], "must")}.`;
}

function demandOf(node: CoreNode): string {
  return acceptsNothing(node) ? "is not allowed" : `must be ${describeValue(node)}`;
}

function othersSentence(noun: "field" | "item", rest: CoreNode): string {
  return acceptsNothing(rest)
    ? `No other ${noun}s are allowed.`
    : `Any other ${noun} ${demandOf(rest)}.`;
}

export function namesSentences({ propertyNames: names }: CoreNode): string[] {
  return names && !takesEveryName(names) ? [`The name of each field ${demandOf(names)}.`] : [];
}

/** What keys that are not declared must hold. */
export function otherFieldSentences({
  properties,
  patternProperties = [],
  additionalProperties: rest,
}: CoreNode): string[] {
  const sentences = patternProperties.map(
    ({ pattern, node }) =>
      `A field whose name matches the pattern ${pattern.written} ${demandOf(node)}.`,
  );
  if (!rest || isUnconstrained(rest)) return sentences;
  const namesSome = sentences.length > 0 || (properties?.size ?? 0) > 0;
  return [
    ...sentences,
    namesSome ? othersSentence("field", rest) : `Each field ${demandOf(rest)}.`,
  ];
}

/** The rules that no flat schema can carry. */
export function dropOtherRules(translation: Translation, written: Written, node: CoreNode): void {
  const rules = rulesOf(node, "");
  for (const part of conjunctsOf(node)) {
    const present = {
      anyOf: part.anyOf,
      oneOf: part.oneOf,
      if: part.conditional,
      dependentRequired: part.dependentRequired,
      dependentSchemas: part.dependentSchemas,
      not: part.not,
    };
    for (const keyword of Object.keys(present) as (keyof typeof present)[]) {
      if (present[keyword] === undefined) continue;
      const pointer = `${part.pointer}/${keyword}`;
      const sentences = rules
        .filter((rule) => rule.pointer === pointer)
        .map(({ sentence }) => sentence);
      const branches = keyword === "anyOf" || keyword === "oneOf" ? part[keyword] : undefined;
      if (branches && sentences.length === 0) sentences.push(`Must be ${describeUnion(branches)}.`);
      dropRule(translation, written, pointer, sentences);
    }
    const names = namesSentences(part);
    if (names.length > 0) dropRule(translation, written, `${part.pointer}/propertyNames`, names);
  }
  const unevaluated = [
    ...(allowsType(typesOf(node), "array") ? unevaluatedRulesOf(node, "unevaluatedItems") : []),
    ...(flatten(node).rest || !allowsType(typesOf(node), "object")
      ? []
      : unevaluatedRulesOf(node, "unevaluatedProperties")),
  ];
  for (const { keyword, node: rest } of unevaluated) {
    const others = keyword === "unevaluatedItems" ? "item" : "field";
    dropRule(translation, written, rest.pointer, [othersSentence(others, rest)]);
  }
}

function takesEveryName(names: CoreNode): boolean {
  return (
    isUnconstrained(names) ||
    (names.types?.join() === "string" && ownKeywordsOf(names).length === 1)
  );
}

/** Takes from the root what a dialect allows only further in. */
export function dropFromRoot(translation: Translation, written: Written, root: CoreNode): void {
  const { rootKeywords } = translation.dialect;
  for (const [keyword, value] of Object.entries(written.schema)) {
    if (rootKeywords === undefined || rootKeywords.has(keyword)) continue;
    delete written.schema[keyword];
    if (keyword === "description" && typeof value === "string") written.notes.unshift(value);
    const sentences = rootSentences(keyword, root);
    const pointer = keyword === "additionalProperties" ? flatten(root).rest?.pointer : undefined;
    if (sentences.length > 0)
      dropRule(translation, written, pointer ?? `/${keyword}`, sentences, `${keyword} at the root`);
  }
}

function rootSentences(keyword: string, root: CoreNode): string[] {
  const { rest } = flatten(root);
  if (keyword === "additionalProperties") {
    return rest && !isUnconstrained(rest) ? [othersSentence("field", rest)] : [];
  }
  if (keyword === "patternProperties") return otherFieldSentences(root);
  if (keyword === "propertyNames") return namesSentences(root);
  return constraintsOf(root)
    .filter((constraint) => constraint.keyword === keyword)
    .map(constraintSentence);
}
