import { canonicalJson } from "../../../json/digest.ts";
import type { JsonValue } from "../../../json/value.ts";
import { anyOfNodes, notNode } from "../../../schema/build.ts";
import {
  type CoreNode,
  type CoreType,
  createNode,
  withoutRedundantInteger,
} from "../../../schema/core.ts";
import { nodesReached } from "../../../schema/graph.ts";
import { coreTypeOf } from "../../../schema/shape.ts";
import { type Both, mapBoth, otherThan } from "../../change.ts";
import type { View, Walk } from "../place.ts";
import { demandClause, nounOfTypes, sayChoices, sentenceAt, subjectOf } from "../sentences.ts";
import { bothTake, pointersOf } from "../view.ts";

/** Compares the types that a value may have, and its listed choices. */
export function compareValues(walk: Walk, view: View): void {
  const choices = mapBoth(view.nodes, choicesOf);
  const areBothListed = choices.before !== undefined && choices.after !== undefined;
  compareTypes(walk, view, choices);
  if (areBothListed) compareChoices(walk, view, choices as Both<Choices>);
  else compareLimitation(walk, view, choices);
}

function compareTypes(walk: Walk, view: View, choices: Both<Choices | undefined>): void {
  const { place } = view;
  const types = mapBoth(view.types, (listed, version) => {
    // Types that only listed values have are told of with those values.
    const other = otherThan(version);
    const isTold = (type: CoreType): boolean =>
      choices[version] !== undefined && choices[other]?.types.has(type) === true;
    return [...new Set([...listed, ...view.types[other].filter(isTold)])].sort();
  });
  if (types.before.join() === types.after.join()) return;

  for (const version of ["before", "after"] as const) {
    const isLost = (type: CoreType): boolean =>
      view.types[version].includes(type) && !bothTake(view, type);
    if (isLost("object") || isLost("array")) walk.accountFor(nodesReached(place.roots[version]));
  }
  const subject = subjectOf(walk, place.path);
  const nouns = mapBoth(view.types, nounOfTypes);
  let clause = `${subject} was ${nouns.before}, and is now ${nouns.after}`;
  if (nouns.after === "") clause = `${subject} is no longer allowed`;
  if (nouns.before === "") clause = `${subject} is now allowed`;
  // Only the rules are compared when a field moved between a branch and its parent.
  if (place.aspect === "rules" && place.roots.after.length === 0) {
    clause = `${subject} now has to be ${nouns.before} only where a branch or rule says so`;
  }
  if (place.aspect === "rules" && place.roots.before.length === 0) {
    clause = `${subject} must now always be ${nouns.after}, not only where a branch or rule says so`;
  }
  walk.record({
    id: "type-changed",
    message: sentenceAt(place, clause),
    place,
    pointers: pointersOf(view, ["type", "anyOf", "oneOf", "enum", "const"]),
    demands: mapBoth(types, nodeOfTypes),
  });
}

function nodeOfTypes(types: readonly CoreType[]): CoreNode {
  return createNode({ types: withoutRedundantInteger(types) });
}

interface Choices {
  values: Map<string, JsonValue>;
  types: Set<CoreType>;
}

/** Lists on one type narrow each other. Lists on different types come from a union's branches. */
function choicesOf(nodes: readonly CoreNode[]): Choices | undefined {
  const lists = nodes.flatMap(({ values }) => (values ? [values] : []));
  if (lists.length === 0) return undefined;
  const choices: Choices = { values: new Map(), types: new Set() };
  for (const list of lists) {
    const listed = new Map(list.map((value) => [canonicalJson(value), value]));
    const types = new Set(list.map(coreTypeOf));
    for (const [key, value] of choices.values) {
      if (types.has(coreTypeOf(value)) && !listed.has(key)) choices.values.delete(key);
    }
    for (const [key, value] of listed) {
      if (!choices.types.has(coreTypeOf(value))) choices.values.set(key, value);
    }
    for (const type of types) choices.types.add(type);
  }
  return choices;
}

function compareChoices(walk: Walk, view: View, choices: Both<Choices>): void {
  const { place } = view;
  for (const version of ["before", "after"] as const) {
    const others = choices[otherThan(version)].values;
    const values = [...choices[version].values].flatMap(([key, value]) =>
      others.has(key) ? [] : [value],
    );
    if (values.length === 0) continue;
    const verb = version === "before" ? "can no longer be" : "can now also be";
    walk.record({
      id: version === "before" ? "choices-removed" : "choices-added",
      message: sentenceAt(place, `${subjectOf(walk, place.path)} ${verb} ${sayChoices(values)}`),
      place,
      pointers: pointersOf(view, ["enum", "const"]),
      demands: { [otherThan(version)]: notNode(createNode({ values })) },
    });
  }
}

/** One version lists its values, and the other does not. */
function compareLimitation(walk: Walk, view: View, choices: Both<Choices | undefined>): void {
  const listed = choices.before ?? choices.after;
  if (listed === undefined) return;
  const { place } = view;
  const values = [...listed.values.values()];
  const demand = anyOfNodes([createNode({ values }), notNode(nodeOfTypes([...listed.types]))]);
  const phrases = mapBoth(choices, (present) => present && `be ${sayChoices(values)}`);
  walk.record({
    id: "choices-changed",
    message: sentenceAt(place, demandClause(subjectOf(walk, place.path), phrases)),
    place,
    pointers: pointersOf(view, ["enum", "const"]),
    demands: mapBoth(choices, (present) => present && demand),
  });
}
