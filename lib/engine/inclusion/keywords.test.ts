import { getSchema } from "@hyperjump/json-schema/experimental";
import "@hyperjump/json-schema/draft-2020-12";
import { expect, test } from "vitest";
import { omitKeys } from "../json/value.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import { checkInclusion } from "./inclusion.ts";

const text = { type: "string" };
const $defs = { text: { $dynamicAnchor: "text", ...text } };

/** For each keyword, a schema that accepts more without it. */
const DECIDED = {
  $ref: { $ref: "#/$defs/text", $defs },
  $dynamicRef: { $dynamicRef: "#text", $defs },
  type: text,
  enum: { enum: [1] },
  const: { const: 1 },
  minimum: { minimum: 1 },
  maximum: { maximum: 1 },
  exclusiveMinimum: { exclusiveMinimum: 1, minimum: 1 },
  exclusiveMaximum: { exclusiveMaximum: 1, maximum: 1 },
  multipleOf: { multipleOf: 0.01 },
  minLength: { minLength: 1 },
  maxLength: { maxLength: 1 },
  pattern: { pattern: "a" },
  format: { format: "date" },
  prefixItems: { prefixItems: [text] },
  items: { items: text },
  contains: { contains: text },
  minContains: { contains: text, minContains: 2 },
  maxContains: { contains: text, maxContains: 2 },
  minItems: { minItems: 1 },
  maxItems: { maxItems: 1 },
  uniqueItems: { uniqueItems: true },
  unevaluatedItems: { allOf: [{ prefixItems: [text] }], unevaluatedItems: false },
  properties: { properties: { a: text } },
  patternProperties: { patternProperties: { "^a": text } },
  additionalProperties: { additionalProperties: text },
  propertyNames: { propertyNames: { maxLength: 1 } },
  required: { required: ["a"] },
  dependentRequired: { dependentRequired: { a: ["b"] } },
  dependentSchemas: { dependentSchemas: { a: { required: ["b"] } } },
  minProperties: { minProperties: 1 },
  maxProperties: { maxProperties: 1 },
  unevaluatedProperties: { allOf: [{ properties: { a: text } }], unevaluatedProperties: false },
  allOf: { allOf: [text] },
  anyOf: { anyOf: [text] },
  oneOf: { oneOf: [text, true] },
  not: { not: text },
  if: { if: text, then: false },
  then: { if: text, then: false },
  else: { if: text, else: false },
};

/** Keywords that name, hold or describe schemas. On their own they refuse nothing. */
const WITHOUT_EFFECT = {
  $id: "https://example.com/schema",
  $schema: "https://json-schema.org/draft/2020-12/schema",
  $anchor: "a",
  $dynamicAnchor: "a",
  $vocabulary: {},
  $comment: "a",
  $defs: { a: false },
  title: "a",
  description: "a",
  default: 1,
  examples: [1],
  deprecated: true,
  readOnly: true,
  writeOnly: true,
  contentEncoding: "base64",
  contentMediaType: "application/json",
  contentSchema: false,
};

const VOCABULARIES = [
  "core",
  "applicator",
  "unevaluated",
  "validation",
  "meta-data",
  "format-annotation",
  "content",
];

test("every keyword of the 2020-12 meta-schemas is decided, or is known to have no effect", async () => {
  const keywords = [];
  for (const name of VOCABULARIES) {
    const { document } = await getSchema(`https://json-schema.org/draft/2020-12/meta/${name}`);
    keywords.push(...Object.keys(document.root.properties));
  }
  expect(Object.keys({ ...DECIDED, ...WITHOUT_EFFECT }).sort()).toEqual(keywords.sort());
  expect(new Set(Object.keys(DECIDED))).toEqual(ASSERTING_KEYWORDS);
});

test.each(Object.entries(DECIDED))("removing %s is proved to widen a schema", (keyword, schema) => {
  const without = omitKeys(schema, [keyword]);
  expect(checkInclusion(schema, without).verdict).toBe("included");
  expect(checkInclusion(without, schema).verdict).toBe("not-included");
});

test.each(Object.entries(WITHOUT_EFFECT))("%s refuses nothing", (keyword, value) => {
  expect(checkInclusion(true, { [keyword]: value }).verdict).toBe("included");
});
