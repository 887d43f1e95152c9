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
