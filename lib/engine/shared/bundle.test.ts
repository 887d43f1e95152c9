import { expect, test } from "vitest";
import { interpretSchema } from "../validate/interpret.ts";
import { bundleSchema } from "./bundle.ts";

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
