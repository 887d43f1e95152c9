import { canonicalJson } from "../../../json/digest.ts";
import { appendPointer } from "../../../json/pointer.ts";
import { type JsonValue, jsonTypeOf } from "../../../json/value.ts";
import {
  type CoreConstraints,
  type CoreNode,
  type CoreType,
  createNode,
} from "../../../schema/core.ts";
import { countOf, excerptOf, listOf, shorten } from "../../../text/phrases.ts";
import type { ChangeId } from "../../catalogue.ts";
import { type Both, code, mapBoth, otherThan } from "../../change.ts";
import { allOf, anyOf, not, reachableFrom, writtenValue } from "../nodes.ts";
import type { View, Walk } from "../place.ts";
import { demandClause, nounOfTypes, sentenceAt, subjectOf } from "../sentences.ts";

type Phrases = {
  [Keyword in keyof CoreConstraints]: (value: NonNullable<CoreConstraints[Keyword]>) => string;
};

/** Keywords that make one demand between them, on values of one type. */
interface Group {
  id: ChangeId;
  type: CoreType;
  phrases: Phrases;
}

const bound = (type: CoreType, phrases: Phrases): Group => ({ id: "bound-changed", type, phrases });

const GROUPS: Group[] = [
  bound("integer", {
    minimum: (limit) => `be at least ${limit}`,
    exclusiveMinimum: (limit) => `be greater than ${limit}`,
  }),
  bound("integer", {
    maximum: (limit) => `be at most ${limit}`,
    exclusiveMaximum: (limit) => `be less than ${limit}`,
  }),
  bound("integer", { multipleOf: (step) => `be a multiple of ${step}` }),
  bound("string", { minLength: (count) => `have at least ${countOf(count, "character")}` }),
  bound("string", { maxLength: (count) => `have at most ${countOf(count, "character")}` }),
  bound("array", { minItems: (count) => `have at least ${countOf(count, "item")}` }),
  bound("array", { maxItems: (count) => `have at most ${countOf(count, "item")}` }),
  bound("array", { uniqueItems: () => "have no repeated items" }),
  bound("object", { minProperties: (count) => `have at least ${countOf(count, "field")}` }),
  bound("object", { maxProperties: (count) => `have at most ${countOf(count, "field")}` }),
  {
    id: "pattern-changed",
    type: "string",
    phrases: { pattern: ({ written }) => `match ${code(shorten(written, 120))}` },
  },
  { id: "format-changed", type: "string", phrases: { format: ({ noun }) => `be ${noun}` } },
];

/** Whether both versions take values of a type. If not, the changed type says all there is to say. */
export function bothTake({ types }: View, type: CoreType): boolean {
  const takes = (listed: readonly CoreType[]): boolean =>
    listed.includes(type) || (type === "integer" && listed.includes("number"));
  return takes(types.before) && takes(types.after);
}

/** The place of the first of these keywords that is written, else that of the value's schema. */
export function pointersOf(view: View, keywords: readonly string[]): Both<string | undefined> {
  return mapBoth(view.nodes, (nodes) => {
    for (const node of nodes) {
      const keyword = keywords.find((candidate) => writtenValue(node, candidate) !== undefined);
      if (keyword !== undefined) return appendPointer(node.pointer, keyword);
    }
    return undefined;
  });
}

export function compareScalars(walk: Walk, view: View): void {
  const choices = mapBoth(view.nodes, choicesOf);
  const areBothListed = choices.before !== undefined && choices.after !== undefined;
  compareTypes(walk, view, choices);
  if (areBothListed) compareChoices(walk, view, choices as Both<Choices>);
  else compareLimitation(walk, view, choices);
  for (const group of GROUPS) if (bothTake(view, group.type)) compareGroup(walk, view, group);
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
    if (isLost("object") || isLost("array")) walk.accountFor(reachableFrom(place.roots[version]));
  }
  const subject = subjectOf(walk, place.path);
  const nouns = mapBoth(view.types, nounOfTypes);
  let clause = `${subject} was ${nouns.before}, and is now ${nouns.after}`;
  if (nouns.after === "") clause = `${subject} is no longer allowed`;
  if (nouns.before === "") clause = `${subject} is now allowed`;
  walk.record({
    id: "type-changed",
    message: sentenceAt(place, clause),
    place,
    pointers: pointersOf(view, ["type", "anyOf", "oneOf", "enum", "const"]),
    demands: mapBoth(types, nodeOfTypes),
  });
}

function nodeOfTypes(types: readonly CoreType[]): CoreNode {
  return createNode({
    types: types.filter((type) => type !== "integer" || !types.includes("number")),
  });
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
    const types = new Set(list.map(typeOfValue));
    for (const [key, value] of choices.values) {
      if (types.has(typeOfValue(value)) && !listed.has(key)) choices.values.delete(key);
    }
    for (const [key, value] of listed) {
      if (!choices.types.has(typeOfValue(value))) choices.values.set(key, value);
    }
    for (const type of types) choices.types.add(type);
  }
  return choices;
}

function typeOfValue(value: JsonValue): CoreType {
  return Number.isInteger(value) ? "integer" : jsonTypeOf(value);
}

const quoted = (values: JsonValue[], joiner: "and" | "or"): string =>
  listOf(
    values.map((value) => excerptOf(value, 40)),
    joiner,
    8,
  );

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
      message: sentenceAt(place, `${subjectOf(walk, place.path)} ${verb} ${quoted(values, "or")}`),
      place,
      pointers: pointersOf(view, ["enum", "const"]),
      demands: { [otherThan(version)]: not(createNode({ values })) },
    });
  }
}

/** One version lists its values, and the other does not. */
function compareLimitation(walk: Walk, view: View, choices: Both<Choices | undefined>): void {
  const listed = choices.before ?? choices.after;
  if (listed === undefined) return;
  const { place } = view;
  const values = [...listed.values.values()];
  const demand = anyOf(createNode({ values }), not(nodeOfTypes([...listed.types])));
  const phrases = mapBoth(choices, (present) => present && `be ${quoted(values, "or")}`);
  walk.record({
    id: "choices-changed",
    message: sentenceAt(place, demandClause(subjectOf(walk, place.path), phrases)),
    place,
    pointers: pointersOf(view, ["enum", "const"]),
    demands: mapBoth(choices, (present) => present && demand),
  });
}

function compareGroup(walk: Walk, view: View, { id, phrases }: Group): void {
  const keywords = Object.keys(phrases) as (keyof Phrases)[];
  const demands = mapBoth(view.nodes, (nodes) => {
    const found = new Map<string, CoreNode>();
    for (const node of nodes) {
      for (const keyword of keywords) {
        const value = node[keyword];
        if (value === undefined || value === false) continue;
        found.set(phrases[keyword]?.(value as never) ?? "", createNode({ [keyword]: value }));
      }
    }
    return found;
  });
  // Long patterns are cut short in a sentence, so equal sentences do not show equal patterns.
  const only = mapBoth(demands, (found, version) =>
    [...found].filter(([phrase, node]) => {
      const counterpart = demands[otherThan(version)].get(phrase);
      return counterpart === undefined || counterpart.pattern?.source !== node.pattern?.source;
    }),
  );
  if (only.before.length + only.after.length === 0) return;

  const { place } = view;
  const subject = subjectOf(walk, place.path);
  const said = mapBoth(only, (entries) => listOf(entries.map(([phrase]) => phrase)) || undefined);
  const clause =
    said.before === said.after ? `the pattern of ${subject} changed` : demandClause(subject, said);
  walk.record({
    id,
    message: sentenceAt(place, clause),
    place,
    pointers: pointersOf(view, keywords),
    demands: mapBoth(only, (entries) =>
      entries.length > 0 ? allOf(entries.map(([, node]) => node)) : undefined,
    ),
  });
}
