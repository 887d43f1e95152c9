import {
  acceptsNothing,
  allOfNodes,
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
} from "../explain/shape.ts";
import { addTo } from "../json/buckets.ts";
import { canonicalJson } from "../json/digest.ts";
import { type CoreNode, createNode, type UnevaluatedRule } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";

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
    );
  const optional = new Map<string, CoreNode[]>();
  for (const each of new Set(casesOf(node))) {
    for (const [name, field] of flatten(each).fields) addTo(optional, name, field);
  }
  const tested = conjunctsOf(node).flatMap(
    ({ conditional, dependentRequired, dependentSchemas }) => [
      ...(conditional ? namesOf(conditional.if) : []),
      ...[...(dependentRequired ?? [])].flat(2),
      ...(dependentSchemas?.keys() ?? []),
    ],
  );

  const flat: FlatObject = {
    fields: new Map(),
    required: new Set([...requiredOf(node), ...unions.flatMap(requiredByAll)]),
    rest: restOf(node, unions),
    narrowed: new Set(),
  };
  for (const name of new Set([...namesOf(node), ...optional.keys(), ...tested])) {
    const always = rulesForKey(node, name);
    const inEveryBranch = unions.flatMap((branches) => {
      const forms = branches.map((branch) =>
        branch.narrowed.has(name) ? undefined : (branch.fields.get(name) ?? branch.rest),
      );
      return forms.length > 0 && forms.every((form) => form !== undefined) ? eitherOf(forms) : [];
    });
    const isSettled = fieldsOf(node).has(name) || inEveryBranch.length > 0 || tested.includes(name);
    const sometimes = isSettled
      ? []
      : (optional.get(name) ?? []).filter((field) => !acceptsNothing(field));
    if (sometimes.length > 0 && !isClosed(flat)) flat.narrowed.add(name);
    const nodes = [
      ...always,
      ...inEveryBranch,
      ...(sometimes.length > 0 ? [eitherOf(sometimes)] : []),
    ];
    flat.fields.set(name, nodes.length > 0 ? allOfNodes(nodes) : createNode({}, node.pointer));
  }
  return flat;
});

function requiredByAll([first, ...others]: FlatObject[]): string[] {
  return [...(first?.required ?? [])].filter((name) =>
    others.every(({ required }) => required.has(name)),
  );
}

/** What applies to a key whatever else the object holds. */
function rulesForKey(node: CoreNode, name: string): CoreNode[] {
  const matching = ({ properties, patternProperties = [] }: CoreNode): CoreNode[] =>
    [
      properties?.get(name),
      ...patternProperties.filter(({ pattern }) => pattern.test(name)).map((entry) => entry.node),
    ].filter((child) => child !== undefined);
  const parts = conjunctsOf(node);
  const leftovers = unevaluatedRulesOf(node, "unevaluatedProperties").filter(({ evaluators }) =>
    evaluators.every((each) => matching(each.node).length === 0 && !each.node.additionalProperties),
  );
  return [
    ...parts.flatMap(matching),
    ...parts.flatMap((part) => (matching(part).length === 0 && part.additionalProperties) || []),
    ...leftovers.map((rule) => rule.node),
  ];
}

/** A flat object has no patterns, so it says nothing of other keys where a pattern might admit them. */
function restOf(node: CoreNode, unions: FlatObject[][]): CoreNode | undefined {
  if (unions.some((branches) => branches.length > 0 && branches.every(isClosed))) return NOTHING;
  const rules = [
    ...conjunctsOf(node).flatMap((part) =>
      part.patternProperties ? [] : (part.additionalProperties ?? []),
    ),
    ...unevaluatedRulesOf(node, "unevaluatedProperties")
      .filter(({ evaluators }) =>
        evaluators.every((each) => !each.node.patternProperties && !each.node.additionalProperties),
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
  const source = descriptions.size > 0 ? { description: [...descriptions].join(" ") } : true;
  return createNode({ values: [...new Set(lists.flat())] }, first.pointer, source);
}
