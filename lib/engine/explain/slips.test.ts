import { describe, expect, test } from "vitest";
import { z } from "zod";
import { closed, explained, object, text } from "./testing/lines.ts";

const orNull = (schema) => ({ anyOf: [schema, { type: "null" }], default: null });
const listOf = (items) => ({ type: "array", items });
const messages = (schema, value) =>
  explained(schema, value).map((line) => line.replace(/^.*?: /, ""));
const address = object({ street: text, city: text }, { required: ["street", "city"] });

describe("a slip in an optional field, as Pydantic writes one, is told what mends it", () => {
  test.each([
    [
      listOf(text),
      "a",
      'x must be an array of strings, or null, not the string "a"; put even a single item in [ ].',
    ],
    [
      listOf({ enum: ["a", "b"] }),
      "a, b",
      'x must be an array in which each item is "a" or "b", or null, not the string "a, b"; put each item in its own quotes, inside [ ].',
    ],
    [
      { enum: ["a"] },
      ["a"],
      'x must be "a" or null, not an array; send the item itself, without [ ].',
    ],
    [{ enum: ["a"] }, "", 'x must be "a" or null, not ""; to give no value, leave the field out.'],
    [
      { type: "boolean" },
      "True",
      'x must be a boolean or null, not the string "True"; send true without quotes.',
    ],
    [
      { ...text, format: "duration" },
      60,
      "x must be a string that is an ISO 8601 duration, or null, not 60.",
    ],
    [
      { type: "array", prefixItems: [text, { type: "number" }], minItems: 2 },
      {},
      "x must be an array of the form [string, number], or null, not an object.",
    ],
    [
      { ...text, format: "date" },
      "2025-02-30",
      'x must be a calendar date written YYYY-MM-DD, not "2025-02-30"; there is no such day. A valid value looks like "2025-01-31".',
    ],
    [
      { ...text, format: "uri" },
      "https://example.com/Köln",
      'x must be an absolute URI, not "https://example.com/Köln"; percent-encode its spaces and other special characters. A valid value looks like "https://example.com/page".',
    ],
  ])("%j with %j", (schema, x, message) => {
    expect(messages(object({ x: orNull(schema) }), { x })).toEqual([message]);
  });

  test("a blank that another field needs is not told to go", () => {
    const schema = object({ cvv: text }, { dependentRequired: { card: ["cvv"] } });
    expect(messages(schema, { card: "4", cvv: null })).toEqual(["cvv must be a string, not null."]);
  });
});

describe.each([
  ["an open object", (fields, required) => object(fields, { required })],
  ["a closed object", closed],
])("fields at the wrong level or under the wrong name are one mistake, in %s", (_, objectOf) => {
  test.each([
    [
      { to: address },
      { street: "a", city: "b" },
      "to is required; put street and city inside it. It must be an object with street and city.",
    ],
    [{ a: text, b: text }, { params: { a: "", b: "" } }, "move a and b out of it, one level up."],
    [{ quantity: text }, { qty: "1" }, "did you mean quantity?"],
    [{ op: { enum: ["eq", "lt"] } }, { comparison: "eq" }, "did you mean op?"],
  ])("%j with %j", (fields, value, words) => {
    expect(messages(objectOf(fields, Object.keys(fields)), value)).toEqual([
      expect.stringContaining(words),
    ]);
  });
});

test.each([
  ["city", "city is not a known field; did you mean to.city, inside to?"],
  ["to.city", '"to.city" is not a known field; give to as an object, with city inside it.'],
])("the key %s is pointed to its place in a nullable object", (key, message) => {
  expect(messages(closed({ to: orNull(address) }), { [key]: "Oslo" })).toEqual([message]);
});

describe("what Zod adds to a schema does not crowd a message", () => {
  const action = z.discriminatedUnion("type", [
    z.object({ type: z.literal("click"), x: z.number() }),
    z.object({ type: z.literal("wait") }),
  ]);
  test.each([
    [z.int(), undefined, "x is required. It must be an integer."],
    [z.int().positive(), 0, "x must be greater than 0, not 0."],
    [z.uuid(), undefined, "x is required. It must be a UUID."],
    [
      z.iso.datetime(),
      "2025-01-01T10:00:00+02:00",
      'x must match the pattern in its schema, which "2025-01-01T10:00:00+02:00" does not. A valid value looks like "2025-01-31T09:30:00Z".',
    ],
    [action, "wait", 'x must be an object whose type is "click" or "wait", not the string "wait".'],
    [
      action,
      { action: "click", x: 1 },
      'x.type is required; x.action is not a known field, so did you mean x.type? It must be "click" or "wait".',
    ],
  ])("case %#", (field, x, message) => {
    expect(messages(z.toJSONSchema(z.object({ x: field })), { x })).toEqual([message]);
  });
});

test("a list that must contain itself is described in finite words", () => {
  expect(messages({ type: "array", contains: { $ref: "#" } }, 1)).toEqual([
    "The value must be an array, not 1.",
  ]);
});
