import { expect, test } from "vitest";
import { interpretSchema } from "../validate/interpret.ts";
import { bundleContract, bundleSchema } from "./bundle.ts";

const use = (name, rest = {}) => ({ $ref: `shared#/$defs/${name}`, ...rest });
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const shared = {
  $defs: {
    Currency: { enum: ["EUR"] },
    Money: object({ currency: { $ref: "#/$defs/Currency" } }),
    Tree: object({ children: { type: "array", items: use("Tree") } }),
    Region: { type: "string", description: "A region." },
    Routing: object({ region: use("Region", { "x-mcp-header": "Region" }) }),
  },
};

test("only the types in use are bundled, nested and recursive ones included", () => {
  const bundled = bundleSchema(
    object({ fee: use("Money", { description: "The fee." }), tree: use("Tree") }),
    { shared },
  );
  expect(Object.keys(bundled.$defs).sort()).toEqual(["Currency", "Money", "Tree"]);
  expect(bundled.properties.fee).toEqual({ $ref: "#/$defs/Money", description: "The fee." });
  expect(interpretSchema(bundled)({ tree: { children: [{ children: 1 }] } }).valid).toBe(false);
});

test("a local definition keeps its name, and each keeps its meaning", () => {
  const schema = object(
    { fee: use("Money"), code: { $ref: "#/$defs/Currency" } },
    { $defs: { Currency: { enum: [978] } } },
  );
  const validate = interpretSchema(bundleSchema(schema, { shared }));
  expect(validate({ fee: { currency: "EUR" }, code: 978 }).valid).toBe(true);
  expect(validate({ fee: { currency: 978 } }).valid).toBe(false);
  expect(validate({ code: "EUR" }).valid).toBe(false);
});

test("x-mcp-header never ends up behind a reference", () => {
  expect(bundleSchema(object({ routing: use("Routing") }), { shared })).toEqual(
    object({ routing: object({ region: { ...shared.$defs.Region, "x-mcp-header": "Region" } }) }),
  );
});

test("a value that only looks like a reference is left alone", () => {
  const schema = object({ link: { default: use("Money") } });
  expect(bundleSchema(schema, { shared })).toBe(schema);
});

test("a pointer inside a type, such as Zod's #, means that type and never the tool", () => {
  const Node = object({
    next: { $ref: "#" },
    id: { type: "integer" },
    parentId: { $ref: "#/properties/id" },
  });
  const schema = object({ id: { type: "string" }, node: use("Node") }, { required: ["node"] });
  const validate = interpretSchema(schema, { shared: { Node } });
  expect(validate({ node: { parentId: 1, next: { id: 2 } } }).valid).toBe(true);
  expect(validate({ node: { next: { parentId: "1" } } }).valid).toBe(false);
});

test("a type's missing type is not filled by a tool's definition of the same name", () => {
  const schema = object({ fee: use("Money") }, { $defs: { Currency: {} } });
  expect(() => interpretSchema(schema, { shared: { Money: shared.$defs.Money } })).toThrow(
    'The shared type "Currency" is not defined.',
  );
});

test("a type can be used under a subschema that has its own $id", () => {
  const line = object({ fee: use("Money"), next: { $ref: "Line" } }, { $id: "Line" });
  const validate = interpretSchema(object({ line }), { shared });
  expect(validate({ line: { next: { fee: { currency: "EUR" } } } }).valid).toBe(true);
  expect(validate({ line: { next: { fee: { currency: "USD" } } } }).valid).toBe(false);
});

test("a published draft-07 tool keeps the 2020-12 rules of its types", () => {
  const $schema = "http://json-schema.org/draft-07/schema#";
  const { inputSchema } = bundleContract(
    { name: "pay", inputSchema: object({ card: use("Card") }, { $schema }) },
    { shared: { Card: { dependentRequired: { number: ["cvv"] } } } },
  );
  expect(interpretSchema(inputSchema)({ card: { number: "4" } }).valid).toBe(false);
});

test("header types that double at each level are refused before they fill the memory", () => {
  const levels = Array.from({ length: 40 }, (_, at) => [
    `T${at}`,
    object({ a: use(`T${at + 1}`), b: use(`T${at + 1}`) }),
  ]);
  const types = { ...Object.fromEntries(levels), T40: { type: "string", "x-mcp-header": "A" } };
  expect(() => interpretSchema(object({ a: use("T0") }), { shared: types })).toThrow(/limit/);
});
