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

export const ownConstraintsOf = remembered((node: CoreNode): readonly Constraint[] =>
  (Object.entries(WORDINGS) as [keyof CoreConstraints, Wording<unknown>][]).flatMap(
    ([keyword, { rest, expected, ...wording }]) => {
      const value = node[keyword];
      if (value === undefined) return [];
      return {
        ...wording,
        keyword,
        rest: rest(value),
        expected: expected ? expected(value) : (value as JsonValue),
        alone: createNode({ [keyword]: value }, node.pointer),
      };
    },
  ),
);

const allConstraintsOf = remembered((node: CoreNode) =>
  conjunctsOf(node).flatMap(ownConstraintsOf),
);

/** The bounds, formats and patterns that hold for a node, through `$ref` and `allOf`. */
export function constraintsOf(node: CoreNode, type?: CoreType): readonly Constraint[] {
  const all = allConstraintsOf(node);
  return type ? all.filter((each) => each.type === (type === "integer" ? "number" : type)) : all;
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
  const items = type === "array" ? itemsOf(node) : undefined;
  const itemTypes = items && typesOf(items);
  if (!itemTypes?.length || conjunctsOf(node).some(({ prefixItems }) => prefixItems))
    return NOUNS[type];
  return `an array of ${listOf(
    itemTypes.map((name) => `${name}s`),
    "or",
  )}`;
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
  if (branches && branches.length <= MOST_BRANCHES) {
    return shorten(eitherPhrase(branches.map(self)), LONGEST_DESCRIPTION);
  }
  const constraints = hasDetail ? constraintsOf(node) : [];
  const types = typesOf(node) ?? [...new Set(constraints.map(({ type }) => type))];
  if (types.length === 0) return requiredOf(node).size > 0 ? nounOf(node, "object") : "any value";

  const phrases = types.map((type) => {
    const own = hasDetail ? constraintsOf(node, type) : [];
    const format = own.find(({ keyword }) => keyword === "format");
    const rest = own.filter((constraint) => constraint !== format);
    const noun = format?.rest ?? nounOf(node, type);
    return rest.length === 0 ? noun : `${noun} that ${conjugate(rest, "is")}`;
  });
  return shorten(eitherPhrase(phrases), LONGEST_DESCRIPTION);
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
