import type { ContractContext } from "../contract/types.ts";
import { addTo } from "../json/buckets.ts";
import type { CoreNode } from "../schema/core.ts";
import { lowerSchema } from "../schema/lower.ts";
import { remembered } from "../schema/remember.ts";
import {
  acceptsNothing,
  allowsType,
  conjunctsOf,
  fieldsOf,
  itemsOf,
  ownUnionsOf,
  requiredOf,
  typesOf,
} from "../schema/shape.ts";
import type { Schema } from "../schema/types.ts";
import { appendPath } from "../text/field-path.ts";
import { shorten } from "../text/phrases.ts";
import {
  conditionalDemands,
  demandsOf,
  demandWhen,
  dependentNameDemands,
  dependentSchemaDemands,
  exclusionOf,
  requirementOf,
  type Scope,
  scopeOf,
  unionDemand,
} from "./conditions.ts";
import { discriminatorOf } from "./discriminator.ts";
import { describeChoices, describeValue, fieldList } from "./wording.ts";

/** A rule that no single field's type shows, in the words that error messages use. */
export type DescribedRule = {
  /** The keyword's place in the schema, with its shared types bundled. */
  pointer: string;
  keyword: string;
  sentence: string;
};

type RuleClause = Omit<DescribedRule, "sentence"> & { clause: string };

const MOST_RULES = 200;
const LONGEST_CLAUSE = 1_000;

/** The conditionals, unions, dependencies and exclusions of a schema. Throws `SchemaError`. */
export function describeRules(schema: Schema, context?: ContractContext): DescribedRule[] {
  const rules: DescribedRule[] = [];
  const paths = new Map([[lowerSchema(schema, context), ""]]);
  const reach = (node: CoreNode | undefined, path: string): void => {
    if (node && !paths.has(node)) paths.set(node, path);
  };
  for (const [node, path] of paths) {
    if (rules.length >= MOST_RULES) break;
    rules.push(...rulesOf(node, path));
    const forms = [node, ...conjunctsOf(node).flatMap(ownUnionsOf).flat()];
    for (const form of forms) {
      for (const [name, field] of fieldsOf(form)) reach(field, appendPath(path, name));
      reach(itemsOf(form), `${path}[]`);
    }
  }
  return rules.slice(0, MOST_RULES);
}

/** The rules that a node sets for the value at `path`, without those of the values inside it. */
export function rulesOf(node: CoreNode, path: string): DescribedRule[] {
  return ruleClausesOf(node, path).map(({ clause, ...rule }) => ({
    ...rule,
    sentence: sentenceOf(clause),
  }));
}

const ruleClausesByPath = remembered((_node: CoreNode) => new Map<string, RuleClause[]>());

/** Remembered, since branches that share definitions would otherwise multiply the work. */
function ruleClausesOf(node: CoreNode, path: string): RuleClause[] {
  const known = ruleClausesByPath(node);
  const clauses = known.get(path) ?? findRuleClauses(node, scopeOf(path, requiredOf(node)));
  known.set(path, clauses);
  return clauses;
}

function findRuleClauses(node: CoreNode, scope: Scope): RuleClause[] {
  const found = conjunctsOf(node).flatMap((part) => {
    const byKeyword = {
      anyOf: part.anyOf ? unionClauses(node, part.anyOf, false, scope) : [],
      oneOf: part.oneOf ? unionClauses(node, part.oneOf, true, scope) : [],
      if: conditionalDemands(part, scope),
      dependentRequired: dependentNameDemands(part, scope),
      dependentSchemas: dependentSchemaDemands(part, scope),
      not: part.not ? [exclusionOf(part.not, scope)] : [],
    };
    return Object.entries(byKeyword).flatMap(([keyword, clauses]) =>
      [...new Set(clauses)].filter(Boolean).map((clause) => ({
        pointer: `${part.pointer}/${keyword}`,
        keyword,
        clause: shorten(clause, LONGEST_CLAUSE),
      })),
    );
  });
  return found.slice(0, MOST_RULES);
}

const OWN_OPENING = /^(?:when|exactly one|at least one|it is|the value) /;

/** A sentence that starts with a field's name keeps the name as it is spelt. */
function sentenceOf(clause: string): string {
  const isOurs = OWN_OPENING.test(clause) && !/^when (?:is|must|and|applies) /.test(clause);
  return `${isOurs ? clause.charAt(0).toUpperCase() + clause.slice(1) : clause}.`;
}

function unionClauses(
  owner: CoreNode,
  union: readonly CoreNode[],
  isExclusive: boolean,
  scope: Scope,
): string[] {
  const branches = union.filter((branch) => allowsType(typesOf(branch), "object"));
  // A choice among types, or a nullable object, is part of the field's own type.
  if (!allowsType(typesOf(owner), "object")) return [];
  if (branches.length <= 1) {
    return branches
      .flatMap((branch) => ruleClausesOf(branch, scope.path))
      .map(({ clause }) => clause);
  }
  const discriminator = discriminatorOf(union);
  if (!discriminator?.isComplete) return [unionDemand(branches, isExclusive, scope)];

  const { name, values } = discriminator;
  const declarers = new Map<string, CoreNode[]>();
  for (const branch of branches) {
    for (const [key, field] of fieldsOf(branch)) addTo(declarers, key, field);
  }
  return [...values].slice(0, MOST_RULES).flatMap(([branch, selecting]) => {
    const condition = `${appendPath(scope.path, name)} is ${describeChoices(selecting)}`;
    const fields = [...fieldsOf(branch)].filter(([key]) => key !== name);
    const required = [...requiredOf(branch)].filter((key) => key !== name && !scope.given.has(key));
    // A field that has one form wherever it appears is described where it is declared.
    const narrowed = fields.filter(
      ([key, field]) =>
        fieldsOf(owner).has(key) ||
        acceptsNothing(field) ||
        declarers
          .get(key)
          ?.some(
            (other) => !acceptsNothing(other) && describeValue(other) !== describeValue(field),
          ),
    );
    const demands = [
      ...(required.length > 0 ? [requirementOf(required, scope.path)] : []),
      ...narrowed.flatMap(([key, field]) => demandsOf(field, scopeOf(appendPath(scope.path, key)))),
      ...ruleClausesOf(branch, scope.path).map(({ clause }) => clause),
    ];
    const exclusive = fields
      .filter(([key, field]) => !fieldsOf(owner).has(key) && !acceptsNothing(field))
      .map(([key]) => key)
      .filter((key) => declarers.get(key)?.length === 1);
    const verb = exclusive.length === 1 ? "applies" : "apply";
    return [
      demandWhen(demands, condition),
      exclusive.length > 0
        ? `${fieldList(exclusive, scope.path)} ${verb} only when ${condition}`
        : "",
    ];
  });
}
