import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../validate/testing/random.ts";
import { fixContracts } from "./fix-all.ts";
import { lintContracts } from "./lint.ts";
import { expectFixesToClear, toolWith } from "./testing/findings.ts";

const errorsIn = (contracts, sharedTypes = {}) =>
  lintContracts(contracts, { shared: { $defs: sharedTypes } })
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => message);

test("of two fixes that contradict one another, only the first is made", () => {
  const description = "Provide either city or zip. Do not pass city and zip together.";
  const properties = {
    city: { description: "Requires zip." },
    zip: { description: "Requires city." },
  };
  const { contracts } = fixContracts([toolWith({ properties }, { description })]);
  expect(contracts[0].inputSchema.dependentRequired).toBeDefined();
  expect(errorsIn(contracts)).toEqual([]);
});

test("splits every tool of a large server in one run", () => {
  const properties = { action: { enum: ["get", "delete"] } };
  const tools = Array.from({ length: 210 }, (_, index) =>
    toolWith({ properties }, { name: `manage_a${index}` }),
  );
  expect(fixContracts(tools).contracts).toHaveLength(420);
});

const some = (keywords) => fc.record(keywords, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((values) => Object.assign({}, ...values));
const oneOrNone = (...choices) => fc.constantFrom({}, {}, ...choices);

const NAMES = ["city", "zip", "size"];
const RELATIONS = [
  "Requires zip.",
  "Cannot be used with city.",
  "Provide either city or size, not both.",
  "Required when action is delete.",
  "Only for get.",
];
const described = (...sentences) =>
  some({ description: fc.constantFrom(...sentences, ...RELATIONS) });
const scalar = fc.oneof(
  merged(
    fc.constant({ type: "integer" }),
    described("At most 5.", "At least 8.", "Between 0.2 and 0.8."),
    oneOrNone({ minimum: 7 }, { enum: [6, 7] }, { "x-mcp-header": "Size" }),
  ),
  merged(
    fc.constant({ type: "string" }),
    described("One of: red, green.", "At most 2 characters.", "Must be a UUID."),
    oneOrNone({ minLength: 6 }, { const: "here", format: "url" }, { default: null }),
  ),
  fc.constantFrom({ $ref: "#/$defs/Place" }, { $ref: "#/properties/size" }),
);
const objectWith = (field) =>
  fc
    .tuple(fc.subarray(NAMES, { minLength: 1 }), fc.array(field, { minLength: 3 }), fc.nat(2))
    .map(([names, fields, count]) => ({
      type: "object",
      properties: Object.fromEntries(names.map((name, index) => [name, fields[index]])),
      required: names.slice(0, count),
    }));
const flat = objectWith(scalar);
const pair = fc.tuple(fc.oneof(flat, fc.constant({ $ref: "#/$defs/Place" })), flat);
const composed = fc.oneof(
  fc.record({ anyOf: pair }),
  fc.record({ allOf: pair }),
  merged(fc.record({ oneOf: pair }), oneOrNone({ maxProperties: 1 })),
);
const randomContract = fc
  .tuple(
    objectWith(fc.oneof(scalar, flat, composed)),
    fc.oneof(fc.constant({}), fc.record({ allOf: fc.tuple(objectWith(flat)) })),
    objectWith(fc.constant({ type: "string" })),
    oneOrNone({ action: { enum: ["get", "delete"] } }),
    oneOrNone({ policy: { neverInvent: ["zip"] } }, { examples: [{ name: "a", result: [1] }] }),
  )
  .map(([root, parts, Place, selector, fields]) => ({
    name: "manage_parcel",
    inputSchema: {
      ...root,
      ...parts,
      properties: { size: { type: "integer" }, ...selector, ...root.properties },
      $defs: { Place },
    },
    ...fields,
  }));

test("on random working contracts, fixes clear their findings, add no error, and settle", () => {
  const property = fc.property(randomContract, (first) => {
    const contracts = [first, { ...first, name: "handle_letter" }];
    fc.pre(errorsIn([first]).length === 0);
    const fixable = lintContracts(contracts).filter(({ fix }) => fix);
    for (const rule of new Set(fixable.map(({ rule }) => rule))) {
      expectFixesToClear(contracts, {}, rule);
    }
    const { contracts: fixed, sharedTypes } = fixContracts(contracts);
    expect(errorsIn(fixed, sharedTypes)).toEqual([]);
    expect(fixContracts(fixed, { shared: { $defs: sharedTypes } }).fixed).toEqual([]);
  });
  fc.assert(property, seeded(10));
});
