import type { JsonValue } from "../json/value.ts";
import { type CoreConstraints, type CoreNode, type CoreType, createNode } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import {
  conjunctsOf,
  itemsOf,
  requiredOf,
  soleUnionOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";
import { appendPath } from "../text/field-path.ts";
import { countOf, listOf, shorten } from "../text/phrases.ts";
import { discriminatorOf } from "./discriminator.ts";
import { boundedList, quote } from "./quote.ts";

type Verb = "be" | "have" | "match";

/** Follows "must": "be" + "at most 100". */
export interface Predicate {
  verb: Verb;
  rest: string;
}

/** One keyword's demand on a value, in the words that errors and descriptions share. */
export interface Constraint extends Predicate {
  keyword: string;
  code: string;
  /** The type that it constrains. Values of other types pass. */
  type: CoreType;
  expected: JsonValue;
  /** A node that holds this constraint and no other. */
  alone: CoreNode;
}

interface Wording<Value> {
  type: CoreType;
  code: string;
  verb: Verb;
  rest: (value: Value) => string;
  expected?: (value: Value) => JsonValue;
}

const LONGEST_PATTERN = 160;
/** A longer pattern beside a format only spells that format out, as Zod's do. */
const LONGEST_PATTERN_WITH_FORMAT = 60;
const LONGEST_DESCRIPTION = 300;
const MOST_BRANCHES = 12;

function bound(code: string, words: string): Wording<number> {
  return { type: "number", code, verb: "be", rest: (limit) => `${words} ${limit}` };
}

function length(code: string, words: string): Wording<number> {
  return {
    type: "string",
    code,
    verb: "be",
    rest: (limit) => `${words} ${countOf(limit, "character")} long`,
  };
}

function size(type: "array" | "object", code: string, words: string): Wording<number> {
  const noun = type === "array" ? "item" : "field";
  return { type, code, verb: "have", rest: (limit) => `${words} ${countOf(limit, noun)}` };
}

function containsPhrase({ node, min, max }: NonNullable<CoreNode["contains"]>): string {
  const isBounded = Number.isFinite(max);
  const last = isBounded ? max : min;
  let range = "at least";
  if (isBounded) range = min === 0 ? "at most" : `from ${min} to`;
  if (min === max) range = "exactly";
  return `${range} ${countOf(last, "item that is", "items that are")} ${describeInner(node)}`;
}

const WORDINGS: {
  [Keyword in keyof CoreConstraints]?: Wording<NonNullable<CoreConstraints[Keyword]>>;
} = {
  minimum: bound("minimum", "at least"),
  exclusiveMinimum: bound("minimum", "greater than"),
  maximum: bound("maximum", "at most"),
  exclusiveMaximum: bound("maximum", "less than"),
  multipleOf: bound("multiple-of", "a multiple of"),
  format: {
    type: "string",
    code: "format",
    verb: "be",
    rest: ({ noun }) => noun,
    expected: ({ name }) => name,
  },
  minLength: length("min-length", "at least"),
  maxLength: length("max-length", "at most"),
  pattern: {
    type: "string",
    code: "pattern",
    verb: "match",
    rest: ({ written }) => `the pattern ${shorten(written, LONGEST_PATTERN)}`,
    expected: ({ written }) => shorten(written, LONGEST_PATTERN),
  },
  minItems: size("array", "min-items", "at least"),
  maxItems: size("array", "max-items", "at most"),
  uniqueItems: {
    type: "array",
    code: "unique-items",
    verb: "have",
    rest: () => "no duplicate items",
  },
  contains: {
    type: "array",
    code: "contains",
    verb: "have",
    rest: containsPhrase,
    expected: containsPhrase,
  },
  minProperties: size("object", "min-properties", "at least"),
  maxProperties: size("object", "max-properties", "at most"),
};
const WORDED_KEYWORDS = Object.keys(WORDINGS) as (keyof typeof WORDINGS)[];

export const ownConstraintsOf = remembered((node: CoreNode): readonly Constraint[] =>
  WORDED_KEYWORDS.filter((keyword) => node[keyword] !== undefined).map((keyword) => {
    const { rest, expected, ...wording } = WORDINGS[keyword] as Wording<unknown>;
    const value = node[keyword];
    return {
      ...wording,
      keyword,
      rest: rest(value),
      expected: expected ? expected(value) : (value as JsonValue),
      alone: createNode({ [keyword]: value }, node.pointer),
    };
  }),
);

const allConstraintsOf = remembered((node: CoreNode) =>
  conjunctsOf(node).flatMap(ownConstraintsOf),
);

/** The bounds, formats and patterns that hold for a node, through `$ref` and `allOf`. */
export function constraintsOf(node: CoreNode, type?: CoreType): readonly Constraint[] {
  const all = allConstraintsOf(node);
  return type ? all.filter((each) => each.type === (type === "integer" ? "number" : type)) : all;
}

export function hasLongPattern({ alone }: Constraint, longest = LONGEST_PATTERN): boolean {
  return (alone.pattern?.written.length ?? 0) > longest;
}

/** Zod bounds every integer by the safe range, past which none is accepted in any case. */
export function isIdleBound({ alone }: Constraint): boolean {
  return alone.maximum === Number.MAX_SAFE_INTEGER || alone.minimum === Number.MIN_SAFE_INTEGER;
}

const FORMS = {
  must: { be: "be", have: "have", match: "match" },
  is: { be: "is", have: "has", match: "matches" },
  "is not": { be: "is not", have: "does not have", match: "does not match" },
};

/** "is at least 1 and at most 9". A verb that repeats is left out. */
export function conjugate(predicates: readonly Predicate[], form: keyof typeof FORMS): string {
  const isNegated = form === "is not";
  const phrases = predicates.map(({ verb, rest }, index) =>
    !isNegated && verb === predicates[index - 1]?.verb ? rest : `${FORMS[form][verb]} ${rest}`,
  );
  return listOf(phrases, isNegated ? "or" : "and");
}

const NOUNS: Record<CoreType, string> = {
  string: "a string",
  number: "a number",
  integer: "an integer",
  boolean: "a boolean",
  array: "an array",
  object: "an object",
  null: "null",
};

/** `"a" or "b"`, or for more of them `one of "a", "b" or "c"`. */
export const describeChoices = remembered((values: readonly JsonValue[]): string => {
  if (values.length === 0) return "absent";
  return `${values.length > 2 ? "one of " : ""}${boundedList(values.map(quote), "or")}`;
});

export function fieldList(
  names: Iterable<string>,
  path: string,
  joiner: "and" | "or" = "and",
): string {
  return boundedList(
    [...names].map((name) => appendPath(path, name)),
    joiner,
  );
}

/** Sets of fields, any one of which would do: "id or (owner and name)". */
export function fieldSets(sets: readonly (readonly string[])[], path: string): string {
  const phrases = sets.map((names) =>
    names.length > 1 ? `(${fieldList(names, path)})` : fieldList(names, path),
  );
  return boundedList([...new Set(phrases)], "or");
}

function nounOf(node: CoreNode, type: CoreType): string {
  if (type === "object" && requiredOf(node).size > 0) {
    return `an object with ${fieldList(requiredOf(node), "")}`;
  }
  return type === "array" ? arrayNounOf(node) : NOUNS[type];
}

function arrayNounOf(node: CoreNode): string {
  const tuple = conjunctsOf(node).find(({ prefixItems }) => prefixItems)?.prefixItems;
  if (tuple) {
    const members = tuple.map((item) => typesOf(item)?.join(" or ") || "any");
    return `an array of the form [${shorten(members.join(", "), LONGEST_PATTERN)}]`;
  }
  const items = itemsOf(node);
  const values = items && valuesOf(items);
  if (values?.length) return `an array in which each item is ${describeChoices(values)}`;
  const plurals = (items && typesOf(items))?.map((type) => `${type}s`) ?? [];
  return plurals.length > 0 ? `an array of ${listOf(plurals, "or")}` : NOUNS.array;
}

function eitherPhrase(phrases: string[]): string {
  const unique = [...new Set(phrases)].sort(
    (left, right) => Number(left === "null") - Number(right === "null"),
  );
  const hasClauses = unique.some((phrase) => / (?:that|with|or|of) /.test(phrase));
  return hasClauses ? unique.join(", or ") : listOf(unique, "or");
}

function describe(node: CoreNode, self: (node: CoreNode) => string, hasDetail: boolean): string {
  const values = valuesOf(node);
  if (values) return describeChoices(values);
  const branches = soleUnionOf(node);
  const tag = branches && discriminatorOf(branches);
  if (branches && tag?.isComplete && !hasDetail) {
    const choices = describeChoices([...new Set([...tag.values.values()].flat())]);
    const others = branches.filter((branch) => !tag.values.has(branch)).slice(0, MOST_BRANCHES);
    const tagged = `an object whose ${appendPath("", tag.name)} is ${choices}`;
    return shorten(eitherPhrase([tagged, ...others.map(self)]), LONGEST_DESCRIPTION);
  }
  if (branches && branches.length <= MOST_BRANCHES) {
    return shorten(eitherPhrase(branches.map(self)), LONGEST_DESCRIPTION);
  }
  const constraints = hasDetail ? constraintsOf(node) : [];
  const types = typesOf(node) ?? [...new Set(constraints.map(({ type }) => type))];
  if (types.length === 0) return requiredOf(node).size > 0 ? nounOf(node, "object") : "any value";

  const phrases = types.map((type) => (hasDetail ? detailedNounOf : plainNounOf)(node, type));
  return shorten(eitherPhrase(phrases), LONGEST_DESCRIPTION);
}

/** A caller who sent another type is told of a string's format too, which saves a second refusal. */
function plainNounOf(node: CoreNode, type: CoreType): string {
  const format = type === "string" && conjunctsOf(node).find((part) => part.format)?.format;
  return format ? `a string that is ${format.noun}` : nounOf(node, type);
}

function detailedNounOf(node: CoreNode, type: CoreType): string {
  const constraints = constraintsOf(node, type);
  const format = constraints.find(({ keyword }) => keyword === "format");
  const rest = constraints.filter(
    (each) =>
      each !== format &&
      !isIdleBound(each) &&
      !(format && hasLongPattern(each, LONGEST_PATTERN_WITH_FORMAT)),
  );
  const noun = format?.rest ?? nounOf(node, type);
  return rest.length === 0 ? noun : `${noun} that ${conjugate(rest, "is")}`;
}

/** "a string or null", "an array of integers". */
export const describeType: (node: CoreNode) => string = remembered((node) =>
  describe(node, describeType, false),
);

/** "a number that is greater than 0 and at most 100". */
export const describeValue: (node: CoreNode) => string = remembered((node) =>
  describe(node, describeValue, true),
);

export const describeUnion = remembered((branches: readonly CoreNode[]): string =>
  describeValue(createNode({ anyOf: branches })),
);

/** A schema may contain itself, so what is said of an item stops short of its own items. */
function describeInner(node: CoreNode): string {
  const mayNest = typesOf(node)?.includes("array") ?? soleUnionOf(node) !== undefined;
  const nests = mayNest || conjunctsOf(node).some(({ contains }) => contains);
  return nests ? describeType(node) : describeValue(node);
}
