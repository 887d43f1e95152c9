import { expect, test } from "vitest";
import { lowerSchema } from "@/lib/engine/schema/lower";
import { outlineOf } from "./outline";

const shared = {
  Tag: { type: "string", description: "A label.", maxLength: 8 },
  Tree: {
    type: "object",
    properties: { children: { type: "array", items: { $ref: "#/$defs/Tree" } } },
  },
};

const outline = (schema) => outlineOf(lowerSchema(schema, { shared }), shared);

test("a use of a shared type keeps its own description, and shows the type's limits", () => {
  expect(outline({ $ref: "shared#/$defs/Tag", description: "The colour." })).toMatchObject({
    type: "string",
    sharedType: "Tag",
    description: "The colour.",
    limits: ["Must be at most 8 characters long."],
  });
});

test("a nullable list is documented with its items", () => {
  const list = { type: "array", minItems: 1, items: { $ref: "shared#/$defs/Tag" } };
  expect(outline({ anyOf: [list, { type: "null" }], default: null })).toMatchObject({
    type: "array of string or null",
    sharedType: "Tag",
    limits: [
      "Must have at least 1 item.",
      "Each must be at most 8 characters long.",
      "Defaults to `null`.",
    ],
    variants: [],
  });
});

test("a recursive type is read one level at a time", () => {
  const [children] = outline({ $ref: "shared#/$defs/Tree" }).fields;
  expect(outlineOf(children.node, shared)).toMatchObject({
    type: "array of object",
    sharedType: "Tree",
    fields: [{ name: "children", isRequired: false }],
  });
});

test("a choice of bare types needs no variants, and a choice of shapes has them", () => {
  expect(outline({ anyOf: [{ type: "string" }, { type: "number" }] })).toMatchObject({
    type: "string or number",
    variants: [],
  });
  const shapes = [{ title: "Wire", properties: { iban: true } }, { properties: { account: true } }];
  expect(outline({ oneOf: shapes }).variants.map(({ title }) => title)).toEqual([
    "Wire",
    "Option 2",
  ]);
});

test("an alternative that is itself a choice, of shapes or of values, can be opened", () => {
  const firstVariantBeside = (branch) =>
    outlineOf(outline({ anyOf: [branch, { type: "number" }] }).variants[0].node, shared);
  const shapes = [{ properties: { page: true } }, { properties: { folder: true } }];
  expect(firstVariantBeside({ oneOf: shapes }).variants).toHaveLength(2);
  expect(firstVariantBeside({ enum: ["auto"] }).values).toEqual(["auto"]);
  expect(outline({ anyOf: [{ const: 1 }, { const: 2 }] })).toMatchObject({
    values: [1, 2],
    variants: [],
  });
});
