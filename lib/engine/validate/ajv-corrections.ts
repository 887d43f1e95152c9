import type { CoreNode } from "../schema/core.ts";
import { multipleTestOf } from "../schema/decimal.ts";
import { type Meter, UndecidedError } from "../schema/meter.ts";
import { findDuplicate, isListed } from "./equality.ts";
import { acceptsString, Evaluator, STEPS_PER_DIVISION } from "./evaluate.ts";

// Each function here stands in for a keyword on which Ajv is wrong, or can take unbounded time.

type Test<Value> = (value: Value) => boolean;

/** Ajv nests its code one level for each of these, and tries each whatever the payload holds. */
const MOST_MEMBERS = 200;
const LONGEST_INLINE_ENUM = 16;

/**
 * Ajv finds `constructor` on every object, skips `__proto__`, and never misses a required "".
 * It also has only one keyword, `dependencies`, for two of ours.
 */
export function isSafeForAjv(node: CoreNode): boolean {
  const { properties, required, dependentRequired, dependentSchemas, patternProperties } = node;
  const names = [
    ...(properties?.keys() ?? []),
    ...(required ?? []),
    ...(dependentSchemas?.keys() ?? []),
    ...[...(dependentRequired ?? [])].flat(2),
    ...(patternProperties ?? []).map(({ pattern }) => pattern.written),
  ];
  const lists = [names, node.allOf, node.anyOf, node.oneOf, node.prefixItems];
  return (
    lists.every((list) => (list?.length ?? 0) <= MOST_MEMBERS) &&
    !(dependentRequired && dependentSchemas) &&
    !names.some((name) => name === "" || name in Object.prototype)
  );
}

/** Hands one node to the evaluator, on the same meter. */
export function delegatedTest(node: CoreNode, meter: Meter): Test<unknown> {
  return (value) => {
    const evaluator = new Evaluator({ meter });
    const isAccepted = evaluator.accepts(node, value);
    return evaluator.metUnsafeInteger ? undecided() : isAccepted;
  };
}

export function undecided(): never {
  throw new UndecidedError("The number is not one that JSON carries exactly.");
}

/** Ajv throws on an empty `enum`, searches a long one, and trips over a value with a key named `valueOf`. */
export function valueKeywords({ values }: CoreNode, meter: Meter): Record<string, unknown> {
  if (values === undefined) return {};
  const isPlain = values.every((value) => typeof value !== "object" || value === null);
  if (isPlain && values.length > 0 && values.length <= LONGEST_INLINE_ENUM) return { enum: values };
  if (!isPlain) return { test: (value: unknown) => isListed(values, value, meter) };
  const listed = new Set<unknown>(values);
  return { test: (value: unknown) => listed.has(value) };
}

/** Ajv divides in binary, so that 19.99 is no multiple of 0.01, and takes Infinity for an integer. */
export function numberKeywords(
  { types, multipleOf }: CoreNode,
  meter: Meter,
): Record<string, unknown> {
  const exactUpTo = types?.includes("integer") ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE;
  if (multipleOf === undefined) {
    return types?.includes("integer") || types?.includes("number") ? { exactUpTo } : {};
  }
  const isMultiple = multipleTestOf(multipleOf);
  const numberTest: Test<number> = (value) => {
    meter.spend(STEPS_PER_DIVISION);
    return isMultiple(value);
  };
  return { exactUpTo, numberTest };
}

/** Ajv's patterns backtrack without limit, and it counts the characters of every string. */
export function stringTests(node: CoreNode, meter: Meter): Test<string> | undefined {
  const constraint = node.minLength ?? node.maxLength ?? node.format ?? node.pattern;
  if (constraint === undefined) return undefined;
  const { pattern } = node;
  const isPatternAlone = pattern !== undefined && constraint === pattern;
  return isPatternAlone
    ? (text) => pattern.test(text, meter)
    : (text) => acceptsString(node, text, meter);
}

/** Ajv compares every pair of items. */
export function arrayTests({ uniqueItems }: CoreNode, meter: Meter): Test<unknown[]> | undefined {
  return uniqueItems ? (items) => findDuplicate(items, meter) === undefined : undefined;
}
