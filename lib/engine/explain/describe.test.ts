import { expect, test } from "vitest";
import { lowerSchema } from "../schema/lower.ts";
import { describeRules } from "./describe.ts";
import { describeValue } from "./wording.ts";

const over = { properties: { amount: { exclusiveMinimum: 100 } } };
const form = (kind, properties, required = []) => ({
  properties: { kind: { const: kind }, ...properties },
  required,
});

test.each([
  [
    { if: { ...over, required: ["amount"] }, then: { required: ["code"] } },
    ["code is required when amount is greater than 100."],
  ],
  [
    { if: over, then: { required: ["code"] } },
    ["code is required when amount is greater than 100 or is not given."],
  ],
  [
    { required: ["amount"], if: over, else: { properties: { code: false } } },
    ["code is not allowed when amount is not greater than 100."],
  ],
  [
    { dependentRequired: { card: ["cvv", "expiry"] } },
    ["cvv and expiry are required when card is given."],
  ],
  [
    { dependentSchemas: { a: { required: ["b"], properties: { c: { maximum: 5 } } } } },
    ["When a is given: b is required; c must be at most 5."],
  ],
  [{ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, ["Exactly one of a or b is required."]],
  [{ not: { required: ["a", "b"] } }, ["a and b cannot be given together."]],
  [
    { properties: { lines: { items: { dependentRequired: { a: ["b"] } } } } },
    ["lines[].b is required when lines[].a is given."],
  ],
  [
    { oneOf: [form("a", { x: {} }, ["x"]), form("b", { y: {} })] },
    [
      'x is required when kind is "a".',
      'x applies only when kind is "a".',
      'y applies only when kind is "b".',
    ],
  ],
  [{ properties: { a: { anyOf: [{ type: "string" }, { type: "null" }] }, b: { $ref: "#" } } }, []],
])("%j", (schema, sentences) => {
  expect(describeRules(schema).map(({ sentence }) => sentence)).toEqual(sentences);
});

test.each([
  [{ type: "integer", minimum: 1, maximum: 9 }, "an integer that is at least 1 and at most 9"],
  [
    { type: ["string", "null"], format: "email", maxLength: 80 },
    "an email address that is at most 80 characters long, or null",
  ],
  [
    { type: "array", items: { type: "string" }, minItems: 1 },
    "an array of strings that has at least 1 item",
  ],
  [
    { type: "array", contains: { $ref: "#" } },
    "an array that has at least 1 item that is an array",
  ],
  [{}, "any value"],
])("%j reads as %s", (schema, phrase) => {
  expect(describeValue(lowerSchema(schema))).toBe(phrase);
});
