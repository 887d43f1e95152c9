import { describe, expect, test } from "vitest";
import { closed, explained, object, text } from "./testing/lines.ts";

describe("conditions give their reason", () => {
  const country = { properties: { country: { const: "US" } } };
  test.each([
    [
      { dependentRequired: { card: ["cvv"] } },
      { card: 1 },
      "/cvv required: cvv is required because card is given.",
    ],
    [
      { dependentSchemas: { cursor: object({ limit: { maximum: 5 } }) } },
      { cursor: 1, limit: 9 },
      "/limit maximum: limit must be at most 5 because cursor is given.",
    ],
    [
      { dependentSchemas: { cursor: object({ limit: {} }) }, unevaluatedProperties: false },
      { limit: 9 },
      "/limit forbidden: limit is not allowed because cursor is not given; leave it out.",
    ],
    [
      { if: country, then: { required: ["zip"] } },
      { country: "US" },
      '/zip required: zip is required because country is "US".',
    ],
    [
      { if: country, then: { required: ["zip"] } },
      {},
      "/zip required: zip is required because country is not given.",
    ],
    [
      { if: country, else: { required: ["postcode"] } },
      { country: "NO" },
      '/postcode required: postcode is required because country is not "US".',
    ],
    [
      { if: country, then: object({ vat: false }) },
      { country: "US", vat: 1 },
      '/vat forbidden: vat is not allowed because country is "US"; leave it out.',
    ],
    [
      { if: country, then: { not: { required: ["vat"] } } },
      { country: "US", vat: 1 },
      '/vat forbidden: vat is not allowed because country is "US"; leave it out.',
    ],
    [
      { if: { required: ["a", "b"] }, then: { anyOf: [{ required: ["c"] }, { required: ["d"] }] } },
      { a: 1, b: 1 },
      " required-one-of: Either c or d is required because a is given and b is given.",
    ],
    [
      { items: { if: object({ n: { minimum: 3 } }), then: { required: ["note"] } } },
      [{ n: 4 }],
      "/0/note required: Item [0].note is required because [0].n is at least 3.",
    ],
    [
      { not: { required: ["a", "b"] } },
      { a: 1, b: 1 },
      " conflict: a and b cannot be given together; give only one of them.",
    ],
  ])("%j with %j", (schema, value, line) => {
    expect(explained(schema, value)).toEqual([line]);
  });
});

describe("a union speaks only of the branch that was meant", () => {
  const circle = closed({ kind: { const: "circle" }, radius: { type: "number" } }, [
    "kind",
    "radius",
  ]);
  const box = closed({ kind: { const: "box" }, width: { type: "number" } }, ["kind", "width"]);
  const shapes = { oneOf: [circle, box] };
  const byId = closed({ id: { type: "integer" } }, ["id"]);
  const byName = closed({ owner: text, name: text }, ["owner", "name"]);
  const either = object(
    { barcode: text, locker: text },
    { oneOf: [{ required: ["barcode"] }, { required: ["locker"] }] },
  );

  test.each([
    [shapes, { kind: "box", width: true }, "/width type: width must be a number, not true."],
    [
      shapes,
      { kind: "square", width: 1 },
      '/kind enum: kind must be "circle" or "box", not "square".',
    ],
    [shapes, { width: 1 }, '/kind required: kind is required. It must be "circle" or "box".'],
    [
      shapes,
      { kind: "box", widht: 1 },
      "/widht unknown-field: widht is not a known field; did you mean width?",
    ],
    [
      { anyOf: [shapes, { type: "null" }] },
      { kind: "box" },
      '/width required: width is required because kind is "box". It must be a number.',
    ],
    [
      { anyOf: [byId, byName] },
      { owner: "a" },
      "/name required: name is required. It must be a string.",
    ],
    [
      { anyOf: [byId, byName] },
      { id: "7" },
      '/id type: id must be an integer, not the string "7"; send it without quotes.',
    ],
    [{ anyOf: [byId, byName] }, {}, " required-one-of: Either id or (owner and name) is required."],
    [
      { anyOf: [byId, byName] },
      { id: 1, owner: "a", name: "b" },
      "/id other-branch: id cannot be given together with owner and name; it belongs to another of the allowed forms.",
    ],
    [
      either,
      { barcode: "a", locker: "b" },
      " conflict: barcode and locker cannot be given together; give only one of them.",
    ],
    [either, {}, " required-one-of: Either barcode or locker is required."],
    [
      {
        anyOf: [
          { items: text, type: "array" },
          { items: { type: "number" }, type: "array" },
        ],
      },
      [1, 2, true],
      "/2 type: Item [2] must be a number, not true.",
    ],
    [
      { oneOf: [{ type: "integer" }, { type: "number", minimum: 0 }] },
      1,
      " ambiguous: The value must match exactly one of the allowed forms; 2 of them match: an integer; a number that is at least 0.",
    ],
  ])("case %#", (schema, value, line) => {
    expect(explained(schema, value)).toEqual([line]);
  });
});
