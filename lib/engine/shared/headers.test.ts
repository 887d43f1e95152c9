import { expect, test } from "vitest";
import { oracleFor } from "../inclusion/testing/oracle.ts";
import { bundleSchema } from "./bundle.ts";

const text = { type: "string" };
const number = { type: "number" };
const region = { ...text, "x-mcp-header": "Region" };
const fields = (properties, rest = {}) => ({ properties, ...rest });
const closed = { additionalProperties: false };
const sealed = { unevaluatedProperties: false };

const VALUES = [
  ...[{}, { region: "eu" }, { region: "e" }, { region: 1 }, { zone: 1 }, { zone: "a" }],
  ...[{ region: "eu", zone: 1 }, { other: 1 }, [], [1], ["a"], [1, 1], "a", 1],
];

/** Which values pass as each field, with the type written in place and with it referred to. */
async function verdicts(use, Routing, others = {}) {
  const toolWith = ($ref) => fields({ routing: { ...use, $ref }, ...others });
  const inPlace = bundleSchema(toolWith("shared#/$defs/Routing"), { shared: { Routing } });
  expect(inPlace.properties.routing.$ref).toBeUndefined();
  const calls = Object.keys(inPlace.properties).flatMap((name) =>
    VALUES.map((value) => ({ [name]: value })),
  );
  return [
    calls.filter(await oracleFor(inPlace)),
    calls.filter(await oracleFor({ ...toolWith("#/$defs/Routing"), $defs: { Routing } })),
  ];
}

test.each([
  ["seals the type's fields", sealed, {}],
  ["closes itself to the type's fields", closed, {}],
  ["adds a field", fields({ zone: number }), {}],
  ["adds a field and seals both", fields({ zone: number }, sealed), {}],
  ["adds a field to a closed type", fields({ zone: number }), closed],
  ["adds a field to a sealed type", fields({ zone: number }), sealed],
  ["narrows a field", fields({ region: { minLength: 2 } }), {}],
  ["requires another field", { required: ["zone"] }, { required: ["region"] }],
  ["has a consequence of no condition", { then: false }, { if: true }],
  ["describes items beside a tuple", { items: text }, { prefixItems: [number] }],
  [
    "seals its fields, where the type seals its items",
    fields({ zone: number }, sealed),
    { unevaluatedItems: false },
  ],
  [
    "seals its items, where the type seals its fields",
    { prefixItems: [number], unevaluatedItems: false },
    sealed,
  ],
])("a header type means the same in place, when its use %s", async (_, use, rules) => {
  const [inPlace, referred] = await verdicts(use, fields({ region }, rules));
  expect(inPlace).toEqual(referred);
});

test("a pointer into a use finds the use's own rule, wherever that moves", async () => {
  const use = fields({ region: { minLength: 2 }, zone: { $ref: "#/properties/routing/allOf/0" } });
  const [inPlace, referred] = await verdicts(
    { ...use, allOf: [{ not: number }] },
    fields({ region }, { allOf: [{ type: "object" }] }),
    {
      fallback: { $ref: "#/properties/routing/properties/region" },
      zone: { $ref: "#/properties/routing/properties/zone" },
    },
  );
  expect(inPlace).toEqual(referred);
});
