import type { CoreNode } from "../schema/core.ts";
import {
  acceptsNothing,
  conjunctsOf,
  fieldsOf,
  itemsOf,
  namesOf,
  ownUnionsOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";
import { appendPath } from "../text/field-path.ts";
import { listOf } from "../text/phrases.ts";
import {
  conjugate,
  constraintsOf,
  describeChoices,
  describeType,
  fieldList,
  fieldSets,
  type Predicate,
} from "./wording.ts";

/** Where a schema applies, as a description sees it, with no payload at hand. */
export interface Scope {
  path: string;
  /** The fields that are there in any case. */
  given: ReadonlySet<string>;
  /** How many more levels to put into words. Schemas may be recursive, and readers tire. */
  depth: number;
}

const NO_FIELDS: ReadonlySet<string> = new Set();
const LEVELS = 4;
const MOST_CLAUSES = 12;

export function scopeOf(path: string, given = NO_FIELDS): Scope {
  return { path, given, depth: LEVELS };
}

function fieldScope({ path, depth }: Scope, name: string): Scope {
  return { path: appendPath(path, name), given: NO_FIELDS, depth: depth - 1 };
}

function deeper(scope: Scope): Scope {
  return { ...scope, depth: scope.depth - 1 };
}

function speaksOfFields(node: CoreNode): boolean {
  return fieldsOf(node).size > 0 || requiredOf(node).size > 0;
}

/** What a node asks of the value itself, leaving its fields and its combinators aside. */
function predicatesOf(node: CoreNode): readonly Predicate[] {
  const values = valuesOf(node);
  if (values) return [{ verb: "be", rest: describeChoices(values) }];
  const constraints = constraintsOf(node);
  const isTyped =
    conjunctsOf(node).some(({ types }) => types) && typesOf(node)?.join() !== "object";
  const isImplied = constraints.length > 0 && typesOf(node)?.length === 1;
  if (!isTyped || isImplied) return constraints;
  const beyondType = constraints.filter(({ keyword }) => keyword !== "format");
  return [{ verb: "be", rest: describeType(node) }, ...beyondType];
}

function subjectOf({ path }: Scope): string {
  return path || "the value";
}

function joined(clauses: string[], joiner: "and" | "or"): string {
  const other = joiner === "and" ? " or " : " and ";
  const isMixed = clauses.length > 1 && clauses.some((clause) => clause.includes(other));
  return isMixed
    ? clauses.slice(0, MOST_CLAUSES).join(`, ${joiner} `)
    : listOf(clauses, joiner, MOST_CLAUSES);
}

/** When a value passes a node, or with `isNegated` when it does not: "amount is greater than 10000". */
export function conditionOf(node: CoreNode, scope: Scope, isNegated = false): string {
  if (scope.depth <= 0)
    return `${subjectOf(scope)} ${isNegated ? "does not meet" : "meets"} further rules`;
  const predicates = predicatesOf(node);
  const clauses =
    predicates.length > 0
      ? [`${subjectOf(scope)} ${conjugate(predicates, isNegated ? "is not" : "is")}`]
      : [];
  for (const name of namesOf(node).slice(0, MOST_CLAUSES)) {
    clauses.push(fieldCondition(node, name, scope, isNegated));
  }
  for (const part of valuesOf(node) ? [] : conjunctsOf(node)) {
    for (const branches of ownUnionsOf(part)) {
      const each = branches
        .slice(0, MOST_CLAUSES)
        .map((branch) => conditionOf(branch, deeper(scope), isNegated));
      clauses.push(joined(each.filter(Boolean), isNegated ? "and" : "or"));
    }
    if (part.not) clauses.push(conditionOf(part.not, deeper(scope), !isNegated));
  }
  return joined(clauses.filter(Boolean), isNegated ? "or" : "and");
}

function fieldCondition(node: CoreNode, name: string, scope: Scope, isNegated: boolean): string {
  const inner = fieldScope(scope, name);
  const field = fieldsOf(node).get(name);
  const isRequired = requiredOf(node).has(name);
  const presence = (isGiven: boolean): string =>
    `${inner.path} ${isGiven ? "is given" : "is not given"}`;
  if (field && acceptsNothing(field)) return presence(isNegated);
  const clause = field ? conditionOf(field, inner, isNegated) : "";
  if (clause === "") return isRequired ? presence(!isNegated) : "";
  // `properties` lets an absent field through, which surprises most readers.
  if (isRequired || scope.given.has(name)) return clause;
  return isNegated ? `${presence(true)} and ${clause}` : `${clause} or is not given`;
}

/** What a node demands, as clauses: "iban and swift are required", "amount must be at most 5". */
export function demandsOf(node: CoreNode, scope: Scope, skipped?: string): string[] {
  if (acceptsNothing(node)) return [`${subjectOf(scope)} is not allowed`];
  if (scope.depth <= 0) return [];
  const predicates = predicatesOf(node);
  const required = [...requiredOf(node)].filter(
    (name) => name !== skipped && !scope.given.has(name),
  );
  const items = itemsOf(node);
  return [
    ...(predicates.length > 0 ? [`${subjectOf(scope)} must ${conjugate(predicates, "must")}`] : []),
    ...(required.length > 0 ? [requirementOf(required, scope.path)] : []),
    ...[...fieldsOf(node)]
      .filter(([name]) => name !== skipped)
      .slice(0, MOST_CLAUSES)
      .flatMap(([name, field]) => demandsOf(field, fieldScope(scope, name))),
    ...(items ? demandsOf(items, { ...deeper(scope), path: `${scope.path}[]` }) : []),
    ...(valuesOf(node)
      ? []
      : conjunctsOf(node).flatMap((part) => combinedDemands(part, deeper(scope)))),
  ].slice(0, MOST_CLAUSES);
}

export function requirementOf(names: readonly string[], path: string): string {
  return `${fieldList(names, path)} ${names.length === 1 ? "is" : "are"} required`;
}

function combinedDemands(node: CoreNode, scope: Scope): string[] {
  return [
    ...(node.anyOf ? [unionDemand(node.anyOf, false, scope)] : []),
    ...(node.oneOf ? [unionDemand(node.oneOf, true, scope)] : []),
    ...(node.not ? [exclusionOf(node.not, scope)] : []),
    ...conditionalDemands(node, scope),
    ...dependentNameDemands(node, scope),
    ...dependentSchemaDemands(node, scope),
  ].filter(Boolean);
}

export function unionDemand(all: readonly CoreNode[], isExclusive: boolean, scope: Scope): string {
  const branches = all.slice(0, MOST_CLAUSES);
  const groups = branches.map((branch) =>
    [...requiredOf(branch)].filter((name) => !scope.given.has(name)),
  );
  const quantity = isExclusive ? "exactly one" : "at least one";
  if (
    groups.every((names) => names.length > 0) &&
    new Set(groups.map(String)).size === groups.length
  ) {
    return `${quantity} of ${fieldSets(groups, scope.path)} is required`;
  }
  const conditions = branches.map((branch) => conditionOf(branch, scope));
  return conditions.includes("")
    ? ""
    : `${quantity} of these must hold: ${conditions.join("; or ")}`;
}

export function exclusionOf(ruledOut: CoreNode, scope: Scope): string {
  const names = [...requiredOf(ruledOut)];
  if (names.length > 0 && fieldsOf(ruledOut).size === 0) {
    return `${fieldList(names, scope.path)} ${names.length === 1 ? "is not allowed" : "cannot be given together"}`;
  }
  const predicates = speaksOfFields(ruledOut) ? [] : predicatesOf(ruledOut);
  if (predicates.length > 0) return `${subjectOf(scope)} must not ${conjugate(predicates, "must")}`;
  const condition = conditionOf(ruledOut, scope);
  return condition && `it is not allowed that ${condition}`;
}

export function demandWhen(demands: string[], condition: string): string {
  if (demands.length === 0) return "";
  if (condition === "") return listOf(demands);
  return demands.length === 1 && !demands[0]?.includes(" when ")
    ? `${demands[0]} when ${condition}`
    : `when ${condition}: ${demands.join("; ")}`;
}

export function conditionalDemands({ conditional }: CoreNode, scope: Scope): string[] {
  if (conditional === undefined) return [];
  return [conditional.then, conditional.else].flatMap((outcome, index) =>
    outcome
      ? demandWhen(demandsOf(outcome, scope), conditionOf(conditional.if, scope, index === 1))
      : [],
  );
}

export function dependentNameDemands({ dependentRequired }: CoreNode, { path }: Scope): string[] {
  return [...(dependentRequired ?? [])].map(([name, needed]) =>
    demandWhen(
      needed.length > 0 ? [requirementOf(needed, path)] : [],
      `${appendPath(path, name)} is given`,
    ),
  );
}

export function dependentSchemaDemands({ dependentSchemas }: CoreNode, scope: Scope): string[] {
  return [...(dependentSchemas ?? [])].map(([name, child]) =>
    demandWhen(demandsOf(child, scope), `${appendPath(scope.path, name)} is given`),
  );
}
