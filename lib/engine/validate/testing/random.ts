import fc from "fast-check";
import type { JsonValue } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/types.ts";

/** Set TOOLCHARTER_TEST_RUNS to multiply the number of cases, and TOOLCHARTER_TEST_SEED to vary them. */
export function seeded(numRuns: number) {
  const { TOOLCHARTER_TEST_RUNS = 1, TOOLCHARTER_TEST_SEED = 2020 } = process.env;
  return { numRuns: numRuns * Number(TOOLCHARTER_TEST_RUNS), seed: Number(TOOLCHARTER_TEST_SEED) };
}

// Few names and values, so that random schemas and random payloads meet often.
const name = fc.constantFrom("a", "b", "c", "ab");
const scalar = fc.constantFrom<JsonValue>(null, true, 0, 1, 2.5, 3, "", "a", "ab", "b1");
const names = fc.uniqueArray(name, { minLength: 1, maxLength: 2 });
const count = fc.integer({ min: 0, max: 2 });
const typeName = fc.constantFrom(
  "object",
  "array",
  "string",
  "number",
  "integer",
  "null",
  "boolean",
);

function mapOf<Value>(key: fc.Arbitrary<string>, value: fc.Arbitrary<Value>, maxKeys: number) {
  return fc.dictionary(key, value, {
    maxKeys,
    noNullPrototype: true,
    size: "max",
    depthIdentifier: fc.createDepthIdentifier(),
  });
}

function valueOfDepth(depth: number): fc.Arbitrary<JsonValue> {
  if (depth === 0) return scalar;
  const inner = fc.oneof(scalar, valueOfDepth(depth - 1));
  const object = mapOf(name, inner, 4);
  return fc.oneof(scalar, fc.array(inner, { maxLength: 3 }), object, object, object);
}

export const randomValue = valueOfDepth(3);

const keyword = (key: string, value: fc.Arbitrary<unknown>) =>
  value.map((inner) => ({ [key]: inner }) as SchemaObject);

const LEAF_KEYWORDS = [
  keyword("type", fc.oneof(typeName, fc.uniqueArray(typeName, { minLength: 2, maxLength: 3 }))),
  keyword("const", valueOfDepth(1)),
  keyword("enum", fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 })),
  keyword("required", names),
  keyword("required", names),
  keyword("dependentRequired", mapOf(name, names, 2)),
  keyword("pattern", fc.constantFrom("^a", "b$", "\\d")),
  keyword("multipleOf", fc.constantFrom(0.5, 3)),
  keyword("uniqueItems", fc.boolean()),
  fc
    .constantFrom(
      "minimum",
      "exclusiveMaximum",
      "minLength",
      "maxLength",
      "minItems",
      "maxItems",
      "minProperties",
      "maxProperties",
    )
    .chain((key) => keyword(key, count)),
];

function merged(
  keywords: fc.Arbitrary<SchemaObject>[],
  maxLength: number,
): fc.Arbitrary<SchemaObject> {
  return fc
    .array(fc.oneof(...keywords), { minLength: 1, maxLength, size: "max" })
    .map((parts) => Object.assign({}, ...parts));
}

const leaf: fc.Arbitrary<Schema> = fc.oneof(
  fc.constantFrom<Schema>(true, {}, false),
  merged(LEAF_KEYWORDS, 1),
  merged(LEAF_KEYWORDS, 2),
);

function taggedUnionOf(body: fc.Arbitrary<Schema>): fc.Arbitrary<SchemaObject> {
  const branch = (tag: JsonValue, required: string[], rest: Schema): SchemaObject => ({
    properties: { a: { enum: [tag, `${tag}b`] } },
    required,
    allOf: [rest],
  });
  const required = fc.constantFrom(["a"], ["a"], []);
  return fc
    .tuple(
      fc.constantFrom("oneOf", "anyOf"),
      required,
      required,
      fc.array(fc.tuple(scalar, body), { minLength: 1, maxLength: 3 }),
    )
    .map(([key, outer, inner, forms]) => ({
      required: outer,
      [key]: forms.map(([tag, rest]) => branch(tag, inner, rest)),
    }));
}

/** `references` may be followed without moving into the value; the root may be reached only by moving. */
function schemaOfDepth(depth: number, references: string[]): fc.Arbitrary<Schema> {
  if (depth === 0) return leaf;
  const inPlace = schemaOfDepth(depth - 1, references);
  const nested = fc.oneof(
    { weight: 5, arbitrary: leaf },
    { weight: 2, arbitrary: inPlace },
    { weight: 1, arbitrary: fc.constant({ $ref: "#" }) },
  );
  const list = fc.array(inPlace, { minLength: 1, maxLength: 3 });
  const rest = fc.oneof(fc.constant(false), fc.constant(false), leaf);
  const properties = keyword("properties", mapOf(name, nested, 3));
  return merged(
    [
      fc.oneof(...LEAF_KEYWORDS),
      fc.oneof(...LEAF_KEYWORDS),
      properties,
      properties,
      properties,
      keyword("patternProperties", mapOf(fc.constantFrom("^a", "b$"), nested, 2)),
      fc.oneof(keyword("additionalProperties", rest), keyword("propertyNames", leaf)),
      keyword("unevaluatedProperties", rest),
      keyword("dependentSchemas", mapOf(name, inPlace, 2)),
      keyword("allOf", list),
      keyword("anyOf", list),
      keyword("oneOf", list),
      taggedUnionOf(inPlace),
      fc.record(
        { if: inPlace, then: inPlace, else: inPlace },
        { requiredKeys: ["if"], noNullPrototype: true },
      ),
      fc.oneof(
        keyword("not", inPlace),
        ...references.map((target) => fc.constant({ $ref: target })),
      ),
      fc.oneof(
        keyword("items", nested),
        keyword("prefixItems", fc.array(nested, { minLength: 1, maxLength: 2 })),
      ),
      fc.oneof(
        keyword("unevaluatedItems", rest),
        fc.record(
          { contains: nested, minContains: count, maxContains: count },
          { requiredKeys: ["contains"], noNullPrototype: true },
        ),
      ),
    ],
    4,
  );
}

export const randomSchema: fc.Arbitrary<SchemaObject> = fc
  .tuple(schemaOfDepth(3, ["#/$defs/x"]), schemaOfDepth(1, []))
  .map(([root, x]) => ({ ...(root as SchemaObject), $defs: { x } }));

/** The forms that we recommend, and on which stock Ajv is most often wrong. */
export const randomClosedSchema: fc.Arbitrary<SchemaObject> = randomSchema.map((schema) => ({
  ...schema,
  unevaluatedProperties: false,
  unevaluatedItems: false,
}));
