import { expect, test } from "vitest";
import { lowerSchema } from "@/lib/engine/schema/lower";
import { payloadShapeOf } from "./payload-shape";

const shapeOf = (schema) => payloadShapeOf(lowerSchema(schema));

test.each([
  [{ anyOf: [{ type: "string" }, { type: "null" }] }, { kind: "text" }],
  [{ type: "boolean" }, { kind: "choice", values: [true, false] }],
  [{ oneOf: [{ const: "a" }, { const: 1 }] }, { kind: "choice", values: ["a", 1] }],
  [{ anyOf: [{ type: "array", items: {} }, { type: "null" }] }, { kind: "list" }],
  [{ type: ["string", "array"], items: {} }, { kind: "json" }],
  [{ type: "object", additionalProperties: { type: "string" } }, { kind: "json" }],
])("%j is asked for as %j", (schema, shape) => {
  expect(shapeOf(schema)).toMatchObject(shape);
});

test("fields that only branches declare are offered, with every branch's values", () => {
  const { members } = shapeOf({
    type: "object",
    properties: { amount: { type: "number" }, retired: false },
    required: ["amount"],
    oneOf: [
      { properties: { kind: { const: "wire" }, iban: { type: "string" } }, required: ["iban"] },
      { properties: { kind: { const: "internal" }, iban: false } },
    ],
  });
  expect(
    members.map(({ name, isRequired, node }) => [name, isRequired, payloadShapeOf(node)]),
  ).toEqual([
    ["amount", true, { kind: "number" }],
    ["kind", false, { kind: "choice", values: ["wire", "internal"] }],
    ["iban", false, { kind: "text" }],
  ]);
});
