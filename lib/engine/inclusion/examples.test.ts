import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { interpretSchema } from "../validate/interpret.ts";
import { randomSchema, seeded } from "../validate/testing/random.ts";
import { generateExamples } from "./examples.ts";
import { generateMistakes } from "./mistakes.ts";

const text = { type: "string" };
const branch = (kind, field) => ({
  properties: { kind: { const: kind }, [field]: text },
  required: ["kind", field],
});
const PAYMENT = {
  type: "object",
  properties: {
    amount: { type: "integer", minimum: 1, maximum: 50_000 },
    approval_code: text,
    memo: { anyOf: [text, { type: "null" }] },
  },
  required: ["amount"],
  oneOf: [{ title: "By card", ...branch("card", "token") }, branch("wire", "iban")],
  if: { properties: { amount: { exclusiveMinimum: 10_000 } } },
  then: { required: ["approval_code"] },
  unevaluatedProperties: false,
};
const CARD = { amount: 100, kind: "card", token: "abc123" };

describe("generateExamples", () => {
  test("gives one payload for each branch and each outcome of a condition", () => {
    expect(generateExamples(PAYMENT)).toEqual([
      { name: "By card", value: CARD },
      { name: 'With kind "wire"', value: { amount: 100, kind: "wire", iban: expect.any(String) } },
      { name: "With amount 10001", value: { ...CARD, amount: 10_001, approval_code: "ABC-123" } },
      {
        name: "With optional fields",
        value: { ...CARD, approval_code: "ABC-123", memo: expect.any(String) },
      },
    ]);
  });

  test("reaches branches inside lists", () => {
    const items = { type: "object", oneOf: [branch("a", "x"), branch("b", "y")] };
    const schema = { type: "object", properties: { steps: { type: "array", items } } };
    expect(generateExamples(schema).map(({ name }) => name)).toEqual([
      "Only what is required",
      'With steps[0].kind "a"',
      'With steps[0].kind "b"',
    ]);
  });

  test("leaves out optional fields that exclude each other", () => {
    const schema = {
      type: "object",
      properties: { a: text, b: text, c: text },
      not: { required: ["a", "b"] },
    };
    expect(Object.keys(generateExamples(schema).at(-1).value)).toEqual(["a", "c"]);
  });

  test("gives none for a schema that accepts nothing", () => {
    const schema = { type: "object", required: ["a"], additionalProperties: false };
    expect([generateExamples(schema), generateMistakes(schema)]).toEqual([[], []]);
  });
});

describe("generateMistakes", () => {
  test("makes one slip of each kind, and says where it fails", () => {
    expect(generateMistakes(PAYMENT).map(({ kind, pointer }) => [kind, pointer])).toEqual([
      ["missing-conditional-field", "/approval_code"],
      ["missing-field", "/amount"],
      ["invented-key", "/priority"],
      ["mixed-branches", "/iban"],
      ["out-of-range", "/amount"],
      ["unlisted-value", "/kind"],
      ["wrong-type", "/amount"],
    ]);
  });

  test("does not call an extra key a mistake on an open object", () => {
    expect(generateMistakes({ type: "object" })).toEqual([]);
  });
});

test("on any schema, examples pass and mistakes fail where they say", () => {
  const agrees = (schema) => {
    const validate = interpretSchema(schema);
    for (const { value } of generateExamples(schema)) expect(validate(value).valid).toBe(true);
    for (const { value, pointer } of generateMistakes(schema)) {
      expect(validate(value).violations.map((violation) => violation.pointer)).toContain(pointer);
    }
  };
  fc.assert(fc.property(randomSchema, agrees), seeded(150));
});
