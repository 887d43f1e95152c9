import { describe, expect, test } from "vitest";
import { hasCorpus, realServers } from "../../../testing/corpus.ts";
import { countTokens } from "../../export/tokens.ts";
import { interpretSchema } from "../../validate/interpret.ts";
import { objectOf } from "../example.ts";
import { applyFix } from "../fix.ts";
import { findingsOf, toolWith } from "../testing/findings.ts";
import { estimateTokens } from "../tokens.ts";

const text = { type: "string" };
const having = (properties, keywords = {}) => toolWith({ properties, ...keywords });
const placesOf = (rule, tool, options?) =>
  findingsOf(rule, tool, options).map(
    ({ severity, pointer }) => `${severity} ${pointer.replace("/inputSchema", "")}`,
  );

test.each([
  [
    having({ n: { type: "integer", minimum: 5, maximum: 1 } }, { required: ["n"] }),
    ["error /properties/n"],
  ],
  [having({ n: { type: "integer", minimum: 0.2, maximum: 0.8 } }), ["warning /properties/n"]],
  [having({ s: { ...text, enum: [1, 2] } }), ["warning /properties/s"]],
  [having({ s: { enum: [] } }), ["warning /properties/s"]],
  [having({ s: { ...text, pattern: "^\\d{5}$", maxLength: 4 } }), ["warning /properties/s"]],
  [having({ s: { allOf: [text, { type: "number" }] } }), ["warning /properties/s"]],
  [having({ a: text }, { required: ["a"], not: { required: ["a"] } }), ["error "]],
  [
    having(
      { kind: { enum: ["a"] } },
      {
        required: ["kind"],
        oneOf: ["a", "b"].map((kind) => ({ properties: { kind: { const: kind } } })),
      },
    ),
    ["warning /oneOf/1"],
  ],
  [
    having({ a: text }, { additionalProperties: false, allOf: [{ properties: { b: text } }] }),
    ["warning /allOf/0/properties/b"],
  ],
  [
    toolWith({ allOf: [objectOf({ a: text }, { required: ["a"] }), objectOf({ b: text })] }),
    ["error "],
  ],
  [having({ never: false, unset: { anyOf: [{ not: {} }, text] } }), []],
])("accepts-nothing, case %#", (tool, places) => {
  expect(placesOf("accepts-nothing", tool)).toEqual(places);
});

test.each([
  [
    having({ a: text }, { if: { required: ["a"] }, then: { required: ["b"] } }),
    ["error /then/required/0"],
  ],
  [having({ a: text }, { dependentRequired: { a: ["b"] } }), ["error /dependentRequired/a/0"]],
  [having({ a: text }, { required: ["constructor"] }), ["error /required/0"]],
  [toolWith({ required: ["a"] }), ["warning /required/0"]],
  [
    having(
      { a: text },
      { oneOf: [{ required: ["a"] }, { properties: { b: text }, required: ["b"] }] },
    ),
    [],
  ],
  [
    toolWith({
      required: ["a"],
      allOf: [{ $ref: "#/$defs/A" }],
      $defs: { A: { properties: { a: text } } },
    }),
    [],
  ],
  [having({ a: text }, { required: ["x-1"], patternProperties: { "^x-": text } }), []],
  [
    having(
      { to: objectOf({ zip: text }) },
      { allOf: [{ properties: { to: { required: ["zip"] } } }] },
    ),
    [],
  ],
  [
    having(
      { to: objectOf({ zip: text, land: text }) },
      { anyOf: [{ properties: { to: { properties: { land: text }, required: ["zip"] } } }] },
    ),
    [],
  ],
])("required-not-declared, case %#", (tool, places) => {
  expect(placesOf("required-not-declared", tool)).toEqual(places);
});

const header = (name, schema = text) => ({ ...schema, "x-mcp-header": name });

test.each([
  [{ a: header("Two words") }, "error"],
  [{ a: header("Region"), b: header("region") }, "error"],
  [{ a: { type: "array", items: header("Tag") } }, "error"],
  [{ a: { anyOf: [header("A"), { type: "null" }] } }, "error"],
  [{ api_key: header("Key") }, "warning"],
  [{ a: objectOf({ b: header("B", { type: "integer" }) }) }, undefined],
  [{ a: header("A", { $ref: "shared#/$defs/Region" }) }, undefined],
])("x-mcp-header on %j gives %s", (properties, severity) => {
  const findings = findingsOf("x-mcp-header-misuse", having(properties), {
    shared: { Region: text },
  });
  expect(findings.map((finding) => finding.severity)).toEqual(severity ? [severity] : []);
});

test("closing an object keeps the fields that its branches declare", () => {
  const tool = having(
    { a: text },
    { oneOf: [{ properties: { b: text }, required: ["b"] }, { required: ["a"] }] },
  );
  const findings = findingsOf("open-object", tool);
  expect(findings).toHaveLength(1);
  const check = interpretSchema(applyFix(tool, findings[0].fix).inputSchema);
  expect([{ b: "x" }, { b: "x", c: 1 }].map((value) => check(value).valid)).toEqual([true, false]);
});

test.each([
  [
    "open-object",
    { labels: { type: "object", additionalProperties: text } },
    { additionalProperties: false },
    0,
  ],
  ["unbounded-limit", { perPage: { anyOf: [{ type: "integer" }, { type: "null" }] } }, {}, 1],
  [
    "unbounded-limit",
    { count: { type: "integer", description: "How many results to return." } },
    {},
    1,
  ],
  ["unbounded-limit", { count: { type: "integer", description: "Copies to print." } }, {}, 0],
  ["unbounded-limit", { limit: { type: "number", description: "The credit limit." } }, {}, 0],
  [
    "unbounded-limit",
    { limit: { $ref: "#/$defs/L" } },
    { $defs: { L: { type: "integer", maximum: 9 } } },
    0,
  ],
  ["array-without-items", { a: { anyOf: [{ type: "array" }, { type: "null" }] } }, {}, 1],
  ["array-without-items", { items: text, type: text }, {}, 0],
  ["invalid-default", { n: { type: "integer", maximum: 5, default: 9 } }, {}, 1],
  [
    "invalid-default",
    { n: { $ref: "#/$defs/N", default: "9" } },
    { $defs: { N: { type: "integer" } } },
    1,
  ],
  ["invalid-default", { n: { type: "number", multipleOf: 0.01, default: 19.99 } }, {}, 0],
  [
    "misspelt-keyword",
    { s: { ...text, max_length: 5 } },
    { requried: ["s"], additionalproperties: false },
    3,
  ],
  ["misspelt-keyword", { min: text, maxlength: text }, { "x-order": 1 }, 0],
])("%s on %j", (rule, properties, keywords, count) => {
  expect(findingsOf(rule, having(properties, keywords))).toHaveLength(count);
});

test("a contract's failing example is reported", () => {
  const examples = [
    { name: "Too many", arguments: { n: 9 } },
    { name: "Refused", arguments: { n: 9 }, failsAt: "/n" },
  ];
  const tool = { ...having({ n: { maximum: 5 } }), examples };
  expect(placesOf("invalid-example", tool)).toEqual(["warning /examples/0"]);
});

test("an inferred output schema accepts every example, and requires what they all have", () => {
  const results = [
    { id: "a", at: "2025-01-31", tags: ["x"], note: null },
    { id: "b", at: "2025-02-01", tags: [] },
  ];
  const tool = toolWith({}, { examples: results.map((result) => ({ name: result.id, result })) });
  const { outputSchema } = applyFix(tool, findingsOf("missing-output-schema", tool)[0].fix);
  expect(outputSchema).toEqual({
    type: "object",
    properties: {
      id: text,
      at: { ...text, format: "date" },
      tags: { type: "array", items: text },
      note: {},
    },
    required: ["id", "at", "tags"],
  });
});

describe("copied-type", () => {
  const address = (fields = {}, description?) =>
    objectOf({ street: { ...text, description }, city: text, zip: text, ...fields });
  const tools = (...shapes) =>
    shapes.map((address, index) => ({ ...having({ address }), name: `ship_${index}` }));

  test("ignores descriptions and order", () => {
    const reordered = objectOf({ zip: text, city: text, street: { ...text, description: "B" } });
    expect(findingsOf("copied-type", tools(address({}, "A"), reordered))).toHaveLength(2);
  });

  test("says how a copy has drifted from the usual form", () => {
    const drifted = address({ zip: { type: "integer" }, state: text }, "A");
    const findings = findingsOf("copied-type", tools(address({}, "A"), address({}, "A"), drifted));
    expect(findings.filter(({ subject }) => subject === "drift")).toMatchObject([
      {
        tool: "ship_2",
        message: expect.stringContaining(
          'adds "state" and has type "integer" instead of "string" on "zip"',
        ),
      },
    ]);
  });

  test("finds a renamed field in a copy under a related name", () => {
    const billing_address = objectOf({ street: text, city: text, postal_code: text });
    const contracts = [
      ...tools(objectOf({ street: text, city: text, zip: text })),
      having({ billing_address }),
    ];
    expect(findingsOf("copied-type", contracts).at(-1).message).toContain(
      'adds "postal_code" and lacks "zip"',
    );
  });

  test("a respelt or missing choice is drift, and another list is not", () => {
    const usual = { enum: ["open", "paid", "sent", "cancelled"] };
    const drifts = (values) =>
      findingsOf("copied-type", tools(usual, usual, { enum: ["open", "paid", "sent", ...values] }))
        .length;
    expect([["canceled"], [], ["lost"]].map(drifts)).toEqual([1, 1, 0]);
  });

  test("choices among a thing's own fields or operations do not drift", () => {
    const drifts = (name) => {
      const [usual, wider] = [[], ["weight"]].map((more) =>
        objectOf({ [name]: { enum: ["id", "sent", "city", ...more] }, reversed: text }),
      );
      const findings = findingsOf("copied-type", tools(usual, usual, wider));
      return findings.filter(({ subject }) => subject === "drift").length;
    };
    expect(["sortBy", "action", "stage"].map(drifts)).toEqual([0, 0, 1]);
  });

  test("finds a lone copy of a shared type, and leaves references alone", () => {
    const shared = { Address: address({}, "A") };
    const findings = findingsOf(
      "copied-type",
      tools(address({}, "B"), { $ref: "shared#/$defs/Address" }),
      { shared },
    );
    expect(findings).toMatchObject([{ tool: "ship_0", fix: { title: "Refer to Address" } }]);
  });
});

describe.runIf(hasCorpus)("token-cost", () => {
  test("estimates within a fifth of the real count for nineteen real tools in twenty", () => {
    const tools = realServers().flatMap((server) => server.tools.slice(0, 10));
    const isClose = (tool) =>
      Math.abs(estimateTokens(JSON.stringify(tool)) / countTokens(tool) - 1) <= 0.2;
    expect(tools.filter(isClose).length / tools.length).toBeGreaterThan(0.95);
  });
});

test.each([
  [{ type: "object", additionalProperties: true }, 1],
  [{ type: "string" }, 0],
])("missing-output-schema looks inside a lone result field: %j", (result, count) => {
  const contract = toolWith({}, { outputSchema: { type: "object", properties: { result } } });
  expect(findingsOf("missing-output-schema", contract)).toHaveLength(count);
});
