import fc from "fast-check";
import type { JsonValue } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/types.ts";
import { randomClosedSchema, randomSchema } from "../../validate/testing/random.ts";

/** Random schemas about one kind of value, and every small value of that kind. */
export interface Family {
  schema: fc.Arbitrary<SchemaObject>;
  universe: JsonValue[];
}

type Keyword = fc.Arbitrary<object>;

const among = (keyword: string, ...values: JsonValue[]): Keyword =>
  fc.constantFrom(...values).map((value) => ({ [keyword]: value }));
const holding = (keyword: string, value: fc.Arbitrary<unknown>): Keyword =>
  value.map((inner) => ({ [keyword]: inner }));

function merged(keywords: Keyword[], maxLength: number): fc.Arbitrary<SchemaObject> {
  return fc
    .array(fc.oneof(...keywords), { minLength: 1, maxLength, size: "max" })
    .map((parts) => Object.assign({}, ...parts));
}

/** The keywords of one type, under two levels of combinators. */
function combined(type: string, keywords: Keyword[]): fc.Arbitrary<SchemaObject> {
  const over = (inner: fc.Arbitrary<SchemaObject>): fc.Arbitrary<SchemaObject> => {
    const list = fc.array(inner, { minLength: 2, maxLength: 3 });
    const combinator = fc.oneof(
      ...["allOf", "anyOf", "oneOf"].map((keyword) => holding(keyword, list)),
      holding("not", inner),
      fc.record({ if: inner, then: inner, else: inner }, { requiredKeys: ["if", "then"] }),
    );
    return merged([fc.oneof(...keywords), fc.oneof(...keywords), combinator], 4);
  };
  return over(over(merged(keywords, 2))).map((schema) => ({ type, ...schema }));
}

export function listsOf<Item>(items: readonly Item[], longest: number): Item[][] {
  if (longest === 0) return [[]];
  return [[], ...listsOf(items, longest - 1).flatMap((rest) => items.map((it) => [it, ...rest]))];
}

function objectsOf(keys: readonly string[], values: readonly JsonValue[]): JsonValue[] {
  return keys.reduce<object[]>(
    (objects, key) =>
      objects.flatMap((it) => [it, ...values.map((value) => ({ ...it, [key]: value }))]),
    [{}],
  ) as JsonValue[];
}

const member = fc.constantFrom<Schema>(
  true,
  false,
  { type: "integer" },
  { type: "string" },
  { type: "boolean" },
  { const: 1 },
  { enum: [1, 2] },
  { enum: [2, "a"] },
  { minimum: 2 },
  { not: { const: "a" } },
  { type: "integer", minimum: 1, maximum: 2 },
);
const members = (...keys: string[]) =>
  fc.dictionary(fc.constantFrom(...keys), member, {
    minKeys: 1,
    maxKeys: 2,
    noNullPrototype: true,
  });

// The independent validator divides in binary, so these divisors are exact in both bases.
const BOUNDS = [-1, 0, 0.5, 1, 2.25, 3, 6];
const numbers: Family = {
  schema: combined("number", [
    ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].map((keyword) =>
      among(keyword, ...BOUNDS),
    ),
    among("multipleOf", 0.25, 0.5, 0.75, 1.5, 2, 3),
    among("type", "integer"),
    among("enum", [0], [1, 2, 3], [0.5, 6]),
  ]),
  universe: Array.from({ length: 161 }, (_, index) => (index - 56) / 8),
};

const PATTERNS = String.raw`^a b$ ^a*$ ^(ab)+$ ^[ab]{2,3}$ \d ^\D*$ a.b ^(a|b1)*$ ^.?$ aa|bb \ba
  ^(?=.*1)(?!.*bb) (?<=a)b (?<!a)1$ 1\B ^[^a]+$ ^$ ^(a?b){1,2}1?$`.split(/\s+/);
const strings: Family = {
  schema: combined("string", [
    among("pattern", ...PATTERNS),
    among("pattern", ...PATTERNS),
    among("minLength", 1, 2, 3, 4),
    among("maxLength", 0, 1, 2, 3),
    among("enum", [""], ["a", "b"], ["ab", "1", "aa"]),
  ]),
  universe: listsOf(["a", "b", "1", "\n"], 4).map((letters) => letters.join("")),
};

const arrays: Family = {
  schema: combined("array", [
    holding("items", member),
    holding("prefixItems", fc.array(member, { minLength: 1, maxLength: 3 })),
    holding("unevaluatedItems", member),
    fc.record(
      { contains: member, minContains: fc.nat(3), maxContains: fc.nat(2) },
      { requiredKeys: ["contains"] },
    ),
    among("minItems", 1, 2, 3),
    among("maxItems", 1, 2, 3),
    among("uniqueItems", true),
    among("enum", [[], [1]], [[1, 2], [2, 1], [2]]),
  ]),
  universe: listsOf<JsonValue>([1, 2, "a", true], 4),
};

const objects: Family = {
  schema: combined("object", [
    holding("properties", members("a", "b", "ab")),
    holding("patternProperties", members("^a", "b$", "^.$")),
    holding("additionalProperties", member),
    holding("unevaluatedProperties", member),
    among("propertyNames", { maxLength: 1 }, { pattern: "^a" }, { enum: ["a", "b", "c"] }),
    among("required", ["a"], ["b"], ["a", "ab"], ["c"]),
    among("dependentRequired", { a: ["b"] }, { b: ["c"], ab: ["a"] }),
    holding("dependentSchemas", fc.record({ a: holding("properties", members("b", "c")) })),
    among("minProperties", 1, 2, 3),
    among("maxProperties", 1, 2, 3),
    among("enum", [{}, { a: 1 }], [{ a: 1, b: 2 }]),
  ]),
  universe: objectsOf(["a", "b", "c", "ab"], [1, 2, "a"]),
};

const link = fc.constantFrom("x", "y").map((name) => ({ $ref: `#/$defs/${name}` }));
const child = fc.oneof(link, link, holding("not", link), among("type", "object", "array"));
const definition = combined("object", [
  holding("properties", fc.record({ a: child, b: child }, { requiredKeys: ["a"] })),
  holding("additionalProperties", fc.oneof(child, fc.constant(false))),
  holding("items", child),
  holding("contains", child),
  among("required", ["a"], ["b"]),
  among("uniqueItems", true),
  among("minItems", 1, 2),
]).map((schema) => ({ ...schema, type: ["object", "array"] }));

function treesOf(leaves: readonly JsonValue[]): JsonValue[] {
  return [...listsOf(leaves, 2), ...objectsOf(["a", "b"], leaves)];
}

const SHALLOW_TREES = treesOf([{}, [], 0]);
const recursion: Family = {
  schema: fc
    .record({ x: definition, y: definition })
    .map(($defs) => ({ $ref: "#/$defs/x", $defs: { ...$defs } })),
  universe: [
    ...treesOf([{}, [], 0, { a: {} }, { b: [] }, [[]], [{}]]),
    ...SHALLOW_TREES.flatMap((tree) => [[tree], { a: tree }, [[tree]], { a: { a: tree } }]),
  ],
};

const SCALARS = [null, true, 0, 1, 2.5, 3, "", "a", "ab", "b1"];
const NESTED = [0, "a", [], [1], {}, { a: 1 }, { b: {} }];
const MIXED = [
  ...SCALARS,
  ...listsOf<JsonValue>([...NESTED, null, 3], 2),
  ...listsOf<JsonValue>([1, "b1"], 3),
  ...objectsOf(["a", "b"], [...NESTED, null]),
  ...objectsOf(["a", "b", "c", "ab"], [3, "b1"]),
];

export const FAMILIES: Record<string, Family> = {
  numbers,
  strings,
  arrays,
  objects,
  recursion,
  "any type": { schema: randomSchema, universe: MIXED },
  "schemas closed with unevaluated keywords": { schema: randomClosedSchema, universe: MIXED },
};
