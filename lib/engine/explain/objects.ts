import type { JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import type { Meter } from "../schema/meter.ts";
import { acceptsNothing } from "../schema/shape.ts";
import { acceptedByAll, type Rule } from "./applicable.ts";
import { isDeclaredByUnsettledUnion } from "./known-names.ts";
import { lackDraft, lacksOf } from "./missing.ts";
import { placeOf } from "./place.ts";
import { explainStrangers, type Stranger } from "./strangers.ts";
import type { Visit } from "./visit.ts";
import { describeValue } from "./wording.ts";

/** Enough to fill a report, and to find a misspelling among the extra fields of an open object. */
const MOST_STRANGERS = 40;

export function explainFields(visit: Visit<JsonObject>): void {
  const { value: object, applicable, evaluator, report } = visit;
  const withFields = applicable.rules.filter(
    ({ node }) =>
      node.properties ?? node.patternProperties ?? node.additionalProperties ?? node.propertyNames,
  );
  const leftovers = applicable.unevaluated("unevaluatedProperties");

  const sole = leftovers.length === 0 ? solePlainRule(withFields) : undefined;

  const refused: Stranger[] = [];
  const tolerated: Stranger[] = [];
  const rejected: [string, Rule[]][] = [];
  for (const key of evaluator.keysOf(object)) {
    evaluator.meter.spend(withFields.length + 1);
    const field = sole?.node.properties?.get(key);
    if (field) {
      if (!evaluator.accepts(field, object[key])) rejected.push([key, [{ ...sole, node: field }]]);
      continue;
    }
    const { declared, rest } = rulesForKey(withFields, key, evaluator.meter);
    for (const { rule, evaluators } of leftovers) {
      const isEvaluated = evaluators.some((node) => declares(node, key, evaluator.meter));
      if (!isEvaluated && !isDeclaredByUnsettledUnion(applicable, key)) rest.push(rule);
    }
    const closure = rest.find(({ node }) => acceptsNothing(node));
    const kind = closure ? refused : tolerated;
    if ((closure || declared.length === 0) && kind.length < MOST_STRANGERS) {
      kind.push({ key, closure, isDeclared: declared.length > 0 });
    }
    if (closure || hasBadName(visit, withFields, key)) continue;
    const rules = rest.length === 0 ? declared : [...declared, ...rest];
    if (!acceptedByAll(rules, object[key], evaluator)) rejected.push([key, rules]);
  }

  const lacking = lacksOf(visit);
  // A key that an open object tolerates matters only as a misspelling of one that it lacks.
  const strangers = lacking.length > 0 ? refused.concat(tolerated) : refused;
  const lacks = explainStrangers(visit, strangers, lacking);
  for (const lack of lacks) if (!report.isFull) report.add(lackDraft(visit, lack));
  for (const [key, rules] of rejected) visit.descend(key, withoutIdleReasons(rules));
}

/** Most objects have one list of fields, and then a declared key has no rule but its own. */
function solePlainRule(rules: readonly Rule[]): Rule | undefined {
  const only = rules.length === 1 ? rules[0] : undefined;
  return only && !only.node.patternProperties && !only.node.propertyNames ? only : undefined;
}

/** The rules for one key: those that name or match it, and those for keys that nothing does. */
function rulesForKey(
  rules: readonly Rule[],
  key: string,
  meter: Meter,
): { declared: Rule[]; rest: Rule[] } {
  const declared: Rule[] = [];
  const rest: Rule[] = [];
  for (const { node, reason, isOfBranch } of rules) {
    const before = declared.length;
    const named = node.properties?.get(key);
    if (named) declared.push({ node: named, reason, isOfBranch });
    if (node.patternProperties) {
      for (const { pattern, node: matched } of node.patternProperties) {
        if (pattern.test(key, meter)) declared.push({ node: matched, reason, isOfBranch });
      }
    }
    if (declared.length === before && node.additionalProperties) {
      rest.push({ node: node.additionalProperties, reason, isOfBranch });
    }
  }
  return { declared, rest };
}

function declares({ properties, patternProperties }: CoreNode, key: string, meter: Meter): boolean {
  meter.spend(1);
  return (
    properties?.has(key) ||
    (patternProperties?.some(({ pattern }) => pattern.test(key, meter)) ?? false)
  );
}

/** A branch is worth naming where it narrows or forbids a field, and not where it only declares one. */
function withoutIdleReasons(rules: Rule[]): Rule[] {
  const [only] = rules;
  const isIdle = rules.length === 1 && only?.isOfBranch && !acceptsNothing(only.node);
  return isIdle ? [{ node: only.node }] : rules;
}

function hasBadName(
  { place, evaluator, report }: Visit,
  rules: readonly Rule[],
  key: string,
): boolean {
  for (const { node, reason } of rules) {
    if (!node.propertyNames || evaluator.accepts(node.propertyNames, key)) continue;
    const expected = describeValue(node.propertyNames);
    const { pointer, path } = placeOf(place, key);
    report.add({
      pointer,
      code: "property-name",
      claim: `The name of ${path} must be ${expected}`,
      reason,
      expected,
    });
    return true;
  }
  return false;
}
