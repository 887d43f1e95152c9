import { expect, test } from "vitest";
import { runExamples } from "../validate/examples.ts";
import { applyFix } from "./fix.ts";
import { expectFixesToClear, findingsOf, toolWith } from "./testing/findings.ts";

const calling = (name, args) => ({ examples: [{ name, arguments: args }] });
const properties = { count: { type: "integer", description: "At most 5." } };

test.each([
  ["prose-only-rule", { count: 7 }],
  ["open-object", { extra: 1 }],
])("%s offers no fix that would fail a passing example", (rule, args) => {
  const [withheld] = findingsOf(rule, toolWith({ properties }, calling("Odd", args)));
  expect(withheld.fix).toBeUndefined();
  expect(withheld.message).toContain('the example "Odd" would then fail');

  const [offered] = findingsOf(rule, toolWith({ properties }, calling("Plain", { count: 5 })));
  expect(offered.fix).toBeDefined();
});

test("a new discriminator is written into the examples", () => {
  const anyOf = ["card", "iban"].map((name) => ({
    type: "object",
    properties: { [name]: { type: "string" } },
    required: [name],
  }));
  const contract = toolWith(
    { properties: { sources: { type: "array", items: { anyOf } } } },
    calling("Two sources", { sources: [{ iban: "a" }, { card: "b" }] }),
  );
  const fixed = applyFix(contract, findingsOf("ambiguous-union", contract)[0].fix);
  expect(fixed.examples[0].arguments.sources.map(({ kind }) => kind)).toEqual(["iban", "card"]);
  expect(runExamples(fixed)).toMatchObject([{ passed: true }]);
  expect(expectFixesToClear([contract], {}, "ambiguous-union")).toBe(1);
});

const text = { type: "string" };
const holding = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, text])),
  required: names,
});
const routed = {
  type: "object",
  properties: { zone: { ...text, "x-mcp-header": "Zone" }, city: text },
};

test.each([
  [
    "prose-only-rule",
    "the schema accepts nothing that obeys it",
    { count: { ...properties.count, minimum: 7 } },
  ],
  [
    "ambiguous-union",
    "the contract would then not work",
    {
      source: {
        type: "object",
        anyOf: [holding("card"), holding("iban")],
        propertyNames: { pattern: "^[ci]" },
      },
    },
  ],
  [
    "god-tool",
    "the contract would then not work",
    { action: { enum: ["get", "delete"] }, undo: { $ref: "#/properties/action" } },
  ],
  ["copied-type", "x-mcp-header cannot stand behind a reference", { to: routed }],
  [
    "copied-type",
    "a shared type must be standard",
    { to: { type: "object", properties: { zone: { type: "str" }, city: text } } },
  ],
])("%s offers no fix where %s", (rule, reason, properties) => {
  const contracts = ["manage_user", "manage_team"].map((name) =>
    toolWith({ properties, required: Object.keys(properties) }, { name }),
  );
  const [finding] = findingsOf(rule, contracts);
  expect(finding.fix).toBeUndefined();
  expect(finding.message).toContain(`No fix is offered, since ${reason}`);
});

test.each([
  {
    $defs: { Place: holding("city") },
    properties: {
      from: { $ref: "#/$defs/Place" },
      to: { allOf: [{ $ref: "#/$defs/Place" }, holding("zip")] },
    },
  },
  { allOf: [{ properties: { to: holding("city") } }, { properties: { to: holding("zip") } }] },
  {
    properties: { to: holding("city"), abroad: text },
    if: { required: ["abroad"] },
    then: { properties: { to: holding("zip") } },
  },
])("an object is not closed against the fields that another schema gives it: %#", (schema) => {
  const findings = findingsOf("open-object", toolWith(schema));
  expect(findings.map(({ pointer }) => pointer)).toEqual(["/inputSchema"]);
});
