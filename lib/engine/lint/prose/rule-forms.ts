import { isJsonObject, jsonEqual } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { valuesOf } from "../places.ts";
import type { Condition } from "./conditions.ts";
import { type Fact, presenceOf } from "./predicates.ts";
import type { Field } from "./statement.ts";

/**
 * Each function here writes one kind of rule in JSON Schema. Names are sorted, so that a rule
 * stated on both of its fields comes out the same twice.
 */

function namesOf(fields: readonly Field[]): string[] {
  return [...new Set(fields.map(({ name }) => name))].sort();
}

export function allRequired(fields: readonly Field[]): SchemaObject {
  return { required: namesOf(fields) };
}

export function someRequired(keyword: "anyOf" | "oneOf", fields: readonly Field[]): SchemaObject {
  return { [keyword]: namesOf(fields).map((name) => ({ required: [name] })) };
}

export function atMostOne(fields: readonly Field[]): SchemaObject {
  const pairs = fields.flatMap((first, index) =>
    fields.slice(index + 1).map((second) => allOf([presenceOf(first), presenceOf(second)])),
  );
  return { not: anyOf(pairs) };
}

export function allOrNone(fields: readonly Field[]): SchemaObject {
  const names = namesOf(fields);
  const entries = names.map((name) => [name, names.filter((other) => other !== name)]);
  return { dependentRequired: Object.fromEntries(entries) };
}

export function forbiddenWhen(fields: readonly Field[], { facts, needs }: Condition): SchemaObject {
  const cases = needs === "all" ? [facts] : facts.map((fact) => [fact]);
  const clashes = fields.flatMap((field) =>
    cases.map((others) => allOf([presenceOf(field), ...others])),
  );
  return { not: anyOf(clashes) };
}

export function allowedOnlyWhen(fields: readonly Field[], condition: Condition): SchemaObject {
  return appliesWhen(schemaOf(condition, true), { facts: fields.map(presenceOf), needs: "any" });
}

export function appliesWhen(rule: SchemaObject, condition: Condition): SchemaObject {
  const { facts, needs } = condition;
  const required = Object.keys(rule).join() === "required" ? (rule.required as string[]) : [];
  const isAnyOf = needs === "any" || facts.length === 1;
  if (required.length > 0 && isAnyOf && facts.every(isPlainPresence)) {
    const entries = facts.map(({ field }) => [field.name, required]);
    return { dependentRequired: Object.fromEntries(entries) };
  }
  if (required.length === 1 && !(needs === "any") && facts.every((fact) => fact.isAbsent)) {
    return eitherOr(required, facts);
  }
  return { if: schemaOf(condition, false), then: rule };
}

export function appliesUnless(rule: SchemaObject, condition: Condition): SchemaObject {
  const { facts, needs } = condition;
  const required = Object.keys(rule).join() === "required" ? (rule.required as string[]) : [];
  const isAnyOf = needs === "any" || facts.length === 1;
  if (required.length === 1 && isAnyOf && facts.every(isPlainPresence)) {
    return eitherOr(required, facts);
  }
  return { if: schemaOf(condition, true), else: rule };
}

function eitherOr(names: string[], facts: Fact[]): SchemaObject {
  const fields = [
    ...names.map((name) => ({ name, schema: {} })),
    ...facts.map(({ field }) => field),
  ];
  return someRequired("anyOf", fields);
}

function isPlainPresence({ test, isAbsent }: Fact): boolean {
  return test === undefined && !isAbsent;
}

/**
 * Where a condition permits something, a default that meets it counts, so that the rule is never
 * read as stricter than its author may have meant.
 */
export function schemaOf({ facts, needs }: Condition, countsDefaults: boolean): SchemaObject {
  if (needs === "all") return allOf(facts, countsDefaults);
  return anyOf(facts.map((fact) => allOf([fact], countsDefaults)));
}

function allOf(facts: Fact[], countsDefaults = false): SchemaObject {
  const tests = facts.flatMap(({ field, test }) => (test ? [[field.name, test] as const] : []));
  const present = facts.filter(
    (fact) => !fact.isAbsent && !(countsDefaults && holdsByDefault(fact)),
  );
  const absent = facts.filter((fact) => fact.isAbsent).map(({ field }) => allRequired([field]));
  return {
    ...(tests.length > 0 && { properties: Object.fromEntries(tests) }),
    ...(present.length > 0 && allRequired(present.map(({ field }) => field))),
    ...(absent.length > 0 && { not: anyOf(absent) }),
  };
}

function anyOf(schemas: SchemaObject[]): SchemaObject {
  return schemas.length === 1 ? (schemas[0] ?? {}) : { anyOf: schemas };
}

function holdsByDefault({ field, test }: Fact): boolean {
  if (test === undefined) return false;
  const fallback = field.schema.default;
  if (isJsonObject(test.not))
    return !valuesOf(test.not).some((value) => jsonEqual(value, fallback));
  // A flag that is left out is false.
  if (fallback === undefined) return test.const === false;
  return valuesOf(test).some((value) => jsonEqual(value, fallback));
}
