import { expect, test } from "vitest";
import { interpretSchema } from "../../validate/interpret.ts";
import { objectOf } from "../example.ts";
import { applyFix } from "../fix.ts";
import { expectFixesToClear, findingsOf, toolWith } from "../testing/findings.ts";

const RULE = "ambiguous-union";
const text = { type: "string" };
const open = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});
const closed = (properties, required = Object.keys(properties)) =>
  objectOf(properties, { required });
const card = { kind: { const: "card" }, number: text };
const bank = { kind: { const: "bank" }, iban: text };
const flat = { kind: { enum: ["card", "bank"] }, number: text, cvc: text, iban: text, swift: text };
const needing = (kind, field) => ({
  properties: { kind: { const: kind } },
  required: ["kind", field],
});
const nested = (union) => ({ properties: { source: union } });

const AMBIGUOUS = {
  "open branches under anyOf": { anyOf: [open({ number: text }), open({ iban: text })] },
  "open branches under oneOf": { oneOf: [open({ number: text }), open({ iban: text })] },
  "open branches with a discriminator": { oneOf: [open(card), open(bank)] },
  "closed branches with nothing required": nested({
    oneOf: [closed({ a: text }, []), closed({ b: text }, [])],
  }),
  "one branch inside the other": nested({
    anyOf: [closed({ id: text }), closed({ id: text, note: text }, ["id"])],
  }),
  "a discriminator that is optional": nested({
    oneOf: [
      closed({ kind: { const: "a" }, id: text }, ["id"]),
      closed({ kind: { const: "b" }, id: text }, ["id"]),
    ],
  }),
  "fields declared beside the union": {
    properties: flat,
    additionalProperties: false,
    oneOf: [needing("card", "number"), needing("bank", "iban")],
  },
  "groups of fields under anyOf": {
    properties: flat,
    additionalProperties: false,
    anyOf: [{ required: ["number", "cvc"] }, { required: ["iban", "swift"] }],
  },
  "open branches behind references": {
    oneOf: [{ $ref: "#/$defs/Card" }, { $ref: "#/$defs/Bank" }],
    $defs: { Card: open(card), Bank: open(bank) },
  },
  "a nullable union in a list": {
    properties: {
      sources: {
        type: "array",
        items: { anyOf: [open({ a: text }), open({ b: text }), { type: "null" }] },
      },
    },
  },
};

test.each(Object.entries(AMBIGUOUS))("reports and fixes %s", (_, schema) => {
  const tool = toolWith(schema);
  const findings = findingsOf(RULE, tool);
  expect(findings).toHaveLength(1);
  expect(findings[0].message).toContain(JSON.stringify(findings[0].witness));
  expect(expectFixesToClear([tool], {}, RULE)).toBe(1);
  expect(findingsOf("accepts-nothing", applyFix(tool, findings[0].fix))).toEqual([]);
});

test("the payload mixes two operations, passes, and is refused once fixed", () => {
  const tool = toolWith(AMBIGUOUS["fields declared beside the union"]);
  const [{ witness, fix }] = findingsOf(RULE, tool);
  expect(Object.keys(witness).sort()).toEqual(["iban", "kind", "number"]);
  expect(interpretSchema(tool.inputSchema)(witness).valid).toBe(true);
  const check = interpretSchema(applyFix(tool, fix).inputSchema);
  expect(check(witness).valid).toBe(false);
  expect(check({ kind: "bank", iban: "x" }).valid).toBe(true);
});

test("shows the honest value that oneOf refuses", () => {
  const [finding] = findingsOf(
    RULE,
    toolWith(nested({ oneOf: [{ type: "integer" }, { type: "number" }] })),
  );
  expect(Number.isInteger(finding.witness)).toBe(true);
  expect(finding.fix).toBeUndefined();
});

test("reports a discriminator whose values repeat", () => {
  const oneOf = [closed({ kind: { enum: ["a", "b"] } }), closed({ kind: { enum: ["b", "c"] } })];
  expect(findingsOf(RULE, toolWith({ oneOf }))).toMatchObject([{ witness: { kind: "b" } }]);
});

test.each(
  Object.entries({
    "closed branches with a discriminator": { oneOf: [closed(card), closed(bank)] },
    "closed branches with different required fields": nested({
      anyOf: [closed({ a: text }), closed({ b: text })],
    }),
    "branches closed by their parent": {
      oneOf: [open(card), open(bank)],
      unevaluatedProperties: false,
    },
    "a union under allOf, closed above it": {
      allOf: [{ oneOf: [open(card), open(bank)] }],
      unevaluatedProperties: false,
    },
    "branches that forbid each other's fields": {
      properties: flat,
      oneOf: [
        { ...needing("card", "number"), not: { required: ["iban"] } },
        { ...needing("bank", "iban"), not: { required: ["number"] } },
      ],
    },
    "exactly one of two fields": {
      properties: flat,
      oneOf: [{ required: ["number"] }, { required: ["iban"] }],
    },
    "at least one of two fields": {
      properties: flat,
      anyOf: [{ required: ["number"] }, { required: ["iban"] }],
    },
    "an implication": {
      properties: flat,
      anyOf: [{ not: { required: ["iban"] } }, { required: ["swift"] }],
    },
    "a field that one value needs": {
      properties: flat,
      oneOf: [
        needing("bank", "iban"),
        { properties: { kind: { const: "card" } }, required: ["kind"] },
      ],
    },
    "this or null": nested({ anyOf: [open({ a: text }), { type: "null" }] }),
    "one or a list": nested({ oneOf: [text, { type: "array", items: text }] }),
    "suggested values beside any text": nested({ anyOf: [{ enum: ["a"] }, text] }),
    "titled constants": nested({
      oneOf: [
        { const: "a", title: "A" },
        { const: "b", title: "B" },
      ],
    }),
  }),
)("leaves alone %s", (_, schema) => {
  expect(findingsOf(RULE, toolWith(schema))).toEqual([]);
});
