import { addTo } from "../json/buckets.ts";
import { canonicalJson } from "../json/digest.ts";
import { allOfNodes } from "../schema/build.ts";
import { type CoreNode, createNode, type UnevaluatedRule } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import {
  acceptsNothing,
  allowsType,
  annotationOf,
  casesOf,
  conjunctsOf,
  fieldsOf,
  namesOf,
  ownUnionsOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";

/** An object's schema as one flat list of fields, with those of its branches and consequences. */
export interface FlatObject {
  fields: Map<string, CoreNode>;
  required: Set<string>;
  /** What other keys must pass. Undefined when anything may. */
  rest?: CoreNode;
  /** Fields whose form holds only in some cases, although the flat list gives it for all. */
  narrowed: Set<string>;
}

const NOTHING = createNode({ types: [] }, "", false);

export function isClosed({ rest }: FlatObject): boolean {
  return rest !== undefined && acceptsNothing(rest);
}

export function unevaluatedRulesOf(
  node: CoreNode,
  keyword: UnevaluatedRule["keyword"],
): UnevaluatedRule[] {
  return conjunctsOf(node)
    .flatMap(({ allOf = [] }) => allOf.flatMap(({ standsFor }) => standsFor ?? []))
    .filter((rule) => rule.keyword === keyword);
}

export const flatten: (node: CoreNode) => FlatObject = remembered((node) => {
  const unions = conjunctsOf(node)
    .flatMap(ownUnionsOf)
    .map((branches) =>
      branches.filter((branch) => allowsType(typesOf(branch), "object")).map(flatten),
    )
    .filter((branches) => branches.length > 0);
  const inCases = new Map<string, CoreNode[]>();
  for (const each of new Set(casesOf(node))) {
    for (const [name, field] of flatten(each).fields) addTo(inCases, name, field);
  }
  const flat: FlatObject = {
    fields: new Map(),
    required: new Set([...requiredOf(node), ...unions.flatMap(requiredByAll)]),
    rest: restOf(node, unions),
    narrowed: new Set(),
  };

  for (const name of new Set([...namesOf(node), ...inCases.keys(), ...testedNamesOf(node)])) {
    const inEveryBranch = unions.flatMap((branches) => formInAll(branches, name) ?? []);
    const rules = [...rulesForKey(node, name), ...inEveryBranch];
    const forms = (inCases.get(name) ?? []).filter(
      (form) => !acceptsNothing(form) && !isOnlyNamed(form),
    );
    if (!fieldsOf(node).has(name) && inEveryBranch.length === 0 && forms.length > 0) {
      rules.push(eitherOf(forms));
      // In a closed object, a field is allowed only by the cases that declare it, or test it.
      if (!isClosed(flat) || inCases.get(name)?.some(isOnlyNamed) || testedNamesOf(node).has(name))
        flat.narrowed.add(name);
    }
    flat.fields.set(
      name,
      rules.length > 0 ? allOfNodes(rules) : createNode({}, node.pointer, NAMED_ONLY),
    );
  }
  return flat;
});

/** The source of the stand-in for a field that a rule names and nothing declares. */
const NAMED_ONLY = {};

export function isOnlyNamed({ source }: CoreNode): boolean {
  return source === NAMED_ONLY;
}

/** The fields that a node's conditions and dependencies look at. */
const testedNamesOf = remembered(
  (node: CoreNode): ReadonlySet<string> =>
    new Set(
      conjunctsOf(node).flatMap(({ conditional, dependentRequired, dependentSchemas }) => [
        ...(conditional ? flatten(conditional.if).fields.keys() : []),
        ...[...(dependentRequired ?? [])].flat(2),
        ...(dependentSchemas?.keys() ?? []),
      ]),
    ),
);

function requiredByAll([first, ...others]: FlatObject[]): string[] {
  return [...(first?.required ?? [])].filter((name) =>
    others.every(({ required }) => required.has(name)),
  );
}

/** What a field must be, when every branch has a say in it. */
function formInAll(branches: FlatObject[], name: string): CoreNode | undefined {
  const forms = new Set<CoreNode>();
  for (const { fields, rest, narrowed } of branches) {
    const form = fields.get(name) ?? rest;
    if (form === undefined || narrowed.has(name) || isOnlyNamed(form)) return undefined;
    forms.add(form);
  }
  return eitherOf([...forms]);
}

/** Whether anything, in any case, keeps a key from being unevaluated. */
const evaluationTestOf = remembered(
  ({ evaluators }: UnevaluatedRule): ((name: string) => boolean) => {
    if (evaluators.some(({ evaluatesAll }) => evaluatesAll)) return () => true;
    const names = new Set(evaluators.flatMap(({ node }) => [...(node.properties?.keys() ?? [])]));
    const patterns = evaluators.flatMap(({ node }) => node.patternProperties ?? []);
    return (name) => names.has(name) || patterns.some(({ pattern }) => pattern.test(name));
  },
);

/** What applies to a key whatever else the object holds. */
function rulesForKey(node: CoreNode, name: string): CoreNode[] {
  const declared: CoreNode[] = [];
  const others: CoreNode[] = [];
  for (const { properties, patternProperties = [], additionalProperties } of conjunctsOf(node)) {
    const matched = patternProperties
      .filter(({ pattern }) => pattern.test(name))
      .map((entry) => entry.node);
    const named = properties?.get(name);
    declared.push(...(named ? [named] : []), ...matched);
    if (!named && matched.length === 0 && additionalProperties) others.push(additionalProperties);
  }
  const leftovers = unevaluatedRulesOf(node, "unevaluatedProperties").filter(
    (rule) => !evaluationTestOf(rule)(name),
  );
  return [...declared, ...others, ...leftovers.map((rule) => rule.node)];
}

/** A flat object has no patterns, so it says nothing of other keys where a pattern might admit them. */
function restOf(node: CoreNode, unions: FlatObject[][]): CoreNode | undefined {
  if (unions.some((branches) => branches.every(isClosed))) return NOTHING;
  const rules = [
    ...conjunctsOf(node).flatMap((part) =>
      part.patternProperties ? [] : (part.additionalProperties ?? []),
    ),
    ...unevaluatedRulesOf(node, "unevaluatedProperties")
      .filter(({ evaluators }) =>
        evaluators.every((each) => !each.node.patternProperties && !each.evaluatesAll),
      )
      .map((rule) => rule.node),
  ];
  return rules.length > 0 ? allOfNodes(rules) : undefined;
}

/** One node for a field that several cases declare. Constants become one `enum`. */
export function eitherOf(forms: readonly CoreNode[]): CoreNode {
  const possible = forms.filter((form) => !acceptsNothing(form));
  // Nodes made here have no source to compare, and are told apart by their place in the list.
  const keyed = possible.map(
    (form, index) => [form.source === true ? index : canonicalJson(form.source), form] as const,
  );
  const distinct = [...new Map(keyed).values()];
  const [first = NOTHING] = distinct;
  if (distinct.length <= 1) return first;

  const lists = distinct.map(valuesOf);
  if (!lists.every((values) => values !== undefined))
    return createNode({ anyOf: distinct }, first.pointer);
  const descriptions = new Set(
    distinct.map((form) => annotationOf(form, "description")).filter(Boolean),
  );
  // A node with a source is taken to be all that its source says, so the words stand apart.
  const description = [...descriptions].join(" ");
  const allOf = description === "" ? undefined : [createNode({}, first.pointer, { description })];
  return createNode({ values: [...new Set(lists.flat())], allOf }, first.pointer);
}
