import { describe, expect, it } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { fieldChoicesOf, likelyClause } from "./field-choices.ts";
import {
  isNullable,
  keywordsBeyondForm,
  readFieldType,
  setFieldType,
  setNullable,
} from "./field-types.ts";
import { addFieldAt, moveField, removeField, setClosed, setRequired } from "./fields.ts";

describe("a field's type", () => {
  it("drops the old type's limits and keeps what the form does not know", () => {
    const field = { description: "Sum", type: "string", maxLength: 9, "x-unit": "cent" };
    expect(setFieldType(field, { kind: "number" })).toEqual({
      description: "Sum",
      type: "number",
      "x-unit": "cent",
    });
    expect(keywordsBeyondForm(field)).toEqual(["x-unit"]);
  });

  it("keeps the limits that both types have", () => {
    expect(setFieldType({ type: "number", minimum: 1 }, { kind: "integer" })).toEqual({
      type: "integer",
      minimum: 1,
    });
  });

  it("reads a generator's nullable union as one type, and edits it in place", () => {
    const field = { anyOf: [{ type: "string" }, { type: "null" }], default: null };
    expect(readFieldType(field)).toEqual({ kind: "string" });
    expect(setFieldType(field, { kind: "boolean" })).toEqual({
      anyOf: [{ type: "boolean" }, { type: "null" }],
      default: null,
    });
  });

  it.each([
    { type: "string", enum: ["a"] },
    { type: "integer", minimum: 1 },
    { $ref: "shared#/$defs/Id", description: "Whose." },
    { type: "string", const: "a" },
    { type: "object", oneOf: [{ required: ["a"] }, { required: ["b"] }] },
  ])("lets %j be null, and takes that back", (field) => {
    const context = { shared: { Id: { type: "string" } } };
    const nullable = setNullable(field, true);
    expect(interpretSchema(nullable, context)(null).valid).toBe(true);
    expect(setNullable(nullable, false)).toEqual(field);
  });

  it.each([
    { type: ["string", "null"], enum: ["a"] },
    { type: "string", enum: ["a", null] },
    { enum: ["a", null] },
  ])("says of %j what the validator does about null, before and after a change", (field) => {
    const accepts = (schema, value) => interpretSchema(schema)(value).valid;
    const wasNullable = isNullable(field);
    const changed = setNullable(field, !wasNullable);
    expect(accepts(field, null)).toBe(wasNullable);
    expect(accepts(changed, null)).toBe(!wasNullable);
    expect(accepts(changed, "a")).toBe(true);
  });

  it("keeps the fields of a schema that only lacked its type", () => {
    expect(setFieldType({ properties: { a: true } }, { kind: "object" }).properties).toEqual({
      a: true,
    });
  });

  it("names what the form has no control for", () => {
    const field = { type: "object", oneOf: [{}], additionalProperties: { type: "string" } };
    expect(keywordsBeyondForm(field)).toEqual(["oneOf", "additionalProperties"]);
    expect(keywordsBeyondForm({ anyOf: [{ type: "string" }, { type: "null" }] })).toEqual([]);
  });

  it("offers no type for a union that it cannot show as one", () => {
    expect(readFieldType({ type: ["string", "number"] })).toBeUndefined();
  });
});

describe("an object's fields", () => {
  const schema = {
    type: "object",
    properties: { a: { type: "string" }, b: { type: "number" } },
    required: ["a"],
    "x-kept": 1,
  };

  it("are moved, required and removed without touching the rest", () => {
    expect(Object.keys(moveField(schema, "b", 0).properties)).toEqual(["b", "a"]);
    expect(setRequired(schema, "b", true)).toEqual({ ...schema, required: ["a", "b"] });
    expect(removeField(schema, "a")).toEqual({
      type: "object",
      properties: { b: { type: "number" } },
      "x-kept": 1,
    });
  });

  it("may be named __proto__", () => {
    expect(JSON.stringify(addFieldAt({}, "", "", "__proto__"))).toBe(
      '{"properties":{"__proto__":{"type":"string"}}}',
    );
  });

  it("stay accepted by a closed object when a branch declares them", () => {
    const closed = { ...setClosed(schema, true), anyOf: [{ required: ["a"] }] };
    const check = interpretSchema(addFieldAt(closed, "", "/anyOf/0", "c"));
    expect(check({ a: "x", c: "y" }).valid).toBe(true);
    expect(check({ a: "x", d: "y" }).valid).toBe(false);
  });

  it("are offered to rules through shared types, even recursive ones", () => {
    const shared = {
      Node: {
        type: "object",
        properties: { size: { type: "integer" }, next: { $ref: "#/$defs/Node" } },
      },
    };
    const fields = fieldChoicesOf({ properties: { node: { $ref: "shared#/$defs/Node" } } }, shared);
    expect(fields.map(({ path, kind }) => `${path.join(".")} ${kind}`)).toEqual([
      "node object",
      "node.size integer",
      "node.next object",
      "node.next.size integer",
      "node.next.next object",
    ]);
    expect(likelyClause(fields, "condition")).toEqual({
      path: ["node", "size"],
      operator: "above",
      value: 0,
    });
  });
});

describeLimit("Designer / Nested fields that a rule can pick", () => {
  const objectOf = (count, field) => ({
    type: "object",
    properties: Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`f${index}`, field]),
    ),
  });
  const pathsIn = (root, pointer) =>
    fieldChoicesOf(root, {}, pointer).map(({ path }) => path.join("."));

  it("reaches three levels down from the rule's own object", () => {
    const fourDeep = objectOf(1, objectOf(1, objectOf(1, objectOf(1, {}))));
    expect(pathsIn(fourDeep)).toEqual(["f0", "f0.f0", "f0.f0.f0"]);
    expect(pathsIn(fourDeep, "/properties/f0")).toEqual(["f0", "f0.f0", "f0.f0.f0"]);
  });

  it.each([300, 301])("offers 300 of %i nested fields", (count) => {
    expect(pathsIn(objectOf(1, objectOf(count, {}))).at(-1)).toBe("f0.f299");
  });

  it("offers all of the object's own fields, even in a runaway schema", () => {
    const wide = objectOf(500, { $ref: "#/$defs/Wide" });
    const $defs = { Wide: wide, Loop: { $ref: "#/$defs/Loop" } };
    const root = { properties: { ...wide.properties, loop: $defs.Loop }, $defs };
    expect(pathsIn(root)).toHaveLength(501 + 300);
  });
});
