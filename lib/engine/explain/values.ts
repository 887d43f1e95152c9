import type { JsonObject, JsonValue } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import { acceptsNothing, allowsType, coreTypeOf, typesOf, valuesOf } from "../schema/shape.ts";
import { appendPath } from "../text/field-path.ts";
import { createSuggester } from "../text/suggest.ts";
import { findDuplicate, isListed } from "../validate/equality.ts";
import { codePointLength } from "../validate/evaluate.ts";
import type { Rule } from "./applicable.ts";
import type { Reason } from "./facts.ts";
import { isUnsafeInteger, quote, quoteGiven } from "./quote.ts";
import { type Draft, NEVER_INVENT } from "./report.ts";
import { sampleFor } from "./samples.ts";
import { flawOfFormat, mendOfType, withJsonTextNoted } from "./slips.ts";
import type { Visit } from "./visit.ts";
import {
  type Constraint,
  conjugate,
  describeChoices,
  describeType,
  hasLongPattern,
  isIdleBound,
  ownConstraintsOf,
} from "./wording.ts";

const MOST_EXPECTED_VALUES = 50;

/** A value of the wrong kind altogether, of which nothing more is worth saying. */
export function wrongKind(visit: Visit): Draft | undefined {
  const { applicable, value, place, report, evaluator } = visit;
  const type = coreTypeOf(value);
  for (const rule of applicable.rules) {
    const { node, reason } = rule;
    if (allowsType(typesOf(node), type)) continue;
    if (!acceptsNothing(node)) return wrongType(visit, rule);
    const claim = place.path === "" ? "The schema allows no value" : `${place.path} is not allowed`;
    return {
      pointer: place.pointer,
      code: "forbidden",
      claim,
      reason,
      detail: place.path && "leave it out",
    };
  }
  for (const rule of applicable.rules) {
    const values = valuesOf(rule.node);
    if (values && !isListed(values, value, evaluator.meter)) return notListed(visit, rule, values);
  }
  if (!isUnsafeInteger(value)) return undefined;
  if (applicable.rules.every(({ node }) => !node.types || evaluator.hasType(node.types, value)))
    return undefined;
  const claim = `${report.nameOf(place)} is beyond the safe integer range of ±${Number.MAX_SAFE_INTEGER}, so its digits may have been rounded`;
  return { pointer: place.pointer, code: "inexact-number", claim };
}

function wrongType(visit: Visit, { node, reason }: Rule): Draft {
  const { value, place, report } = visit;
  const types = typesOf(node) ?? [];
  const isSecret = report.mustNotInvent(place) && valuesOf(node) !== undefined;
  const given = typeof value === "string" ? `the string ${quote(value)}` : quoteGiven(value);
  const draft: Draft = {
    pointer: place.pointer,
    code: "type",
    claim: `${report.nameOf(place)} must be ${isSecret ? `of type ${types.join(" or ")}` : describeType(node)}`,
    reason,
    contrast: `not ${given}`,
    detail: mendOfType(visit, node),
    expected: types.length === 1 ? types[0] : [...types],
  };
  if (value === null && report.mustNotInvent(place)) draft.advice = NEVER_INVENT;
  return withJsonTextNoted(draft, node, value);
}

const suggesterOf = remembered((values: readonly JsonValue[]) =>
  createSuggester(values.filter((value) => typeof value === "string")),
);

export function closestChoice(values: readonly JsonValue[], value: unknown): string | undefined {
  return typeof value === "string" ? suggesterOf(values)(value) : undefined;
}

/** A value that must not be invented is refused without naming those that would pass. */
export function withoutChoices({ place, report }: Visit, code: string, reason?: Reason): Draft {
  const claim = `${report.nameOf(place)} is not an accepted value`;
  return { pointer: place.pointer, code, claim, reason, advice: NEVER_INVENT };
}

function notListed(visit: Visit, { node, reason }: Rule, values: readonly JsonValue[]): Draft {
  const { value, place, report } = visit;
  const { pointer } = place;
  const name = report.nameOf(place);
  if (report.mustNotInvent(place)) return withoutChoices(visit, "enum", reason);
  const suggestion = closestChoice(values, value);
  const draft: Draft = {
    pointer,
    code: "enum",
    claim: `${name} must be ${describeChoices(values)}`,
    reason,
    contrast: typeof value === "object" && value !== null ? undefined : `not ${quoteGiven(value)}`,
    detail: suggestion === undefined ? undefined : `did you mean ${quote(suggestion)}?`,
    expected: values.slice(0, MOST_EXPECTED_VALUES),
    suggestion,
  };
  return withJsonTextNoted(draft, node, value);
}

/** The first bound, format or pattern that the value breaks. */
export function brokenConstraint(visit: Visit): Draft | undefined {
  const { applicable, value, place, report, evaluator } = visit;
  for (const { node, reason } of applicable.rules) {
    const constraints = ownConstraintsOf(node);
    const broken = constraints.find(({ alone }) => !evaluator.accepts(alone, value));
    if (broken === undefined) continue;
    const { format, pattern } = broken.alone;
    return {
      pointer: place.pointer,
      code: broken.code,
      claim: `${report.nameOf(place)} must ${demandOf(broken, constraints)}`,
      reason,
      contrast: contrastFor(broken, visit),
      detail: format && flawOfFormat(format, value as string),
      advice: format || pattern ? sampleAdvice(visit) : undefined,
      expected: broken.expected,
    };
  }
  return undefined;
}

function demandOf(broken: Constraint, all: readonly Constraint[]): string {
  // The start of a long pattern tells a reader nothing, and crowds out the sample.
  if (hasLongPattern(broken)) return "match the pattern in its schema";
  // Told only of the bound that it broke, a caller may overshoot the other.
  const stated = isBound(broken)
    ? all.filter((other) => other === broken || (isBound(other) && !isIdleBound(other)))
    : [broken];
  return conjugate(stated, "must");
}

function isBound({ code }: Constraint): boolean {
  return code === "minimum" || code === "maximum";
}

export function sampleAdvice(
  { report, place, applicable, evaluator }: Visit,
  branches: readonly CoreNode[] = [],
): string | undefined {
  if (report.mustNotInvent(place)) return NEVER_INVENT;
  const sample = sampleFor(applicable.rules, branches, evaluator);
  return sample === undefined ? undefined : `A valid value looks like ${JSON.stringify(sample)}.`;
}

function contrastFor(
  { code, alone }: Constraint,
  { value, place, evaluator }: Visit,
): string | undefined {
  if (typeof value === "number") return `not ${quoteGiven(value)}`;
  if (typeof value === "string") {
    if (code.endsWith("length")) return `but it has ${codePointLength(value)}`;
    return code === "pattern" ? `which ${quote(value)} does not` : `not ${quote(value)}`;
  }
  if (!Array.isArray(value)) return `but it has ${evaluator.keysOf(value as JsonObject).length}`;
  if (alone.contains) return `but it has ${evaluator.countAccepted(alone.contains.node, value)}`;
  if (!alone.uniqueItems) return `but it has ${value.length}`;
  const [first = 0, second = 0] = findDuplicate(value, evaluator.meter) ?? [];
  return `but ${appendPath(place.path, second)} repeats ${appendPath(place.path, first)}`;
}
