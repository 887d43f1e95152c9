import type { ContractContext } from "../contract/types.ts";
import type { CoreNode } from "../schema/core.ts";
import { lowerSchema } from "../schema/lower.ts";
import type { Schema } from "../schema/types.ts";
import { appendPath } from "../text/field-path.ts";
import {
  conditionalDemands,
  demandsOf,
  demandWhen,
  dependencyDemands,
  exclusionOf,
  requirementOf,
  type Scope,
  scopeOf,
  unionDemand,
} from "./conditions.ts";
import { discriminatorOf } from "./discriminator.ts";
import {
  allowsType,
  conjunctsOf,
  fieldsOf,
  itemsOf,
  ownUnionsOf,
  requiredOf,
  typesOf,
} from "./shape.ts";
import { describeChoices, fieldList } from "./wording.ts";

/** A rule that no single field's type shows, in the words that error messages use. */
export type DescribedRule = {
  /** The keyword's place in the schema, with its shared types bundled. */
  pointer: string;
  keyword: string;
  sentence: string;
};

const MOST_RULES = 200;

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
  const scope = scopeOf(path, requiredOf(node));
  return conjunctsOf(node).flatMap((part) => {
    const clauses: [string, string[]][] = [
      ["anyOf", part.anyOf ? unionClauses(node, part.anyOf, false, scope) : []],
      ["oneOf", part.oneOf ? unionClauses(node, part.oneOf, true, scope) : []],
      ["if", conditionalDemands(part, scope)],
      ["dependentRequired", dependencyDemands(part, scope, "dependentRequired")],
      ["dependentSchemas", dependencyDemands(part, scope, "dependentSchemas")],
      ["not", part.not ? [exclusionOf(part.not, scope)] : []],
    ];
    return clauses.flatMap(([keyword, each]) =>
      each.filter(Boolean).map((clause) => ({
        pointer: `${part.pointer}/${keyword}`,
        keyword,
        sentence: sentenceOf(clause),
      })),
    );
  });
}

const OWN_OPENING = /^(?:when|exactly one|at least one|it is|the value) /;

/** A sentence that starts with a field's name keeps the name as it is spelt. */
function sentenceOf(clause: string): string {
  const isOurs = OWN_OPENING.test(clause) && !/^\w+ (?:is required|must)/.test(clause);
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
      .flatMap((branch) => rulesOf(branch, scope.path))
      .map(({ sentence }) => sentence.slice(0, -1));
  }
  const discriminator = discriminatorOf(union);
  if (!discriminator?.isComplete) return [unionDemand(branches, isExclusive, scope)];

  const { name, values } = discriminator;
  return [...values].map(([branch, selecting]) => {
    const condition = `${appendPath(scope.path, name)} is ${describeChoices(selecting)}`;
    return demandWhen(branchDemands(owner, branches, branch, name, scope), condition);
  });
}

/** What sets a branch apart. A field that only this branch has is described where it is declared. */
function branchDemands(
  owner: CoreNode,
  branches: CoreNode[],
  branch: CoreNode,
  discriminator: string,
  scope: Scope,
): string[] {
  const own = fieldsOf(branch);
  const required = [...requiredOf(branch)].filter(
    (name) => name !== discriminator && !scope.given.has(name),
  );
  const isShared = (name: string): boolean => fieldsOf(owner).has(name);
  const optional = [...own.keys()].filter(
    (name) =>
      name !== discriminator &&
      !isShared(name) &&
      !requiredOf(branch).has(name) &&
      typesOf(own.get(name) ?? branch)?.length !== 0 &&
      !branches.every((other) => fieldsOf(other).has(name)),
  );
  const narrowed = [...own].filter(
    ([name, field]) => name !== discriminator && (isShared(name) || typesOf(field)?.length === 0),
  );
  return [
    ...(required.length > 0 ? [requirementOf(required, scope.path)] : []),
    ...(optional.length > 0 ? [`${fieldList(optional, scope.path)} may be given`] : []),
    ...narrowed.flatMap(([name, field]) => demandsOf(field, scopeOf(appendPath(scope.path, name)))),
    ...rulesOf(branch, scope.path).map(({ sentence }) => sentence.slice(0, -1)),
  ];
}
