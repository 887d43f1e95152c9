import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LINT_RULES } from "./catalogue.ts";
import { lintContracts } from "./lint.ts";
import { expectFixesToClear } from "./testing/findings.ts";

describe.each(LINT_RULES)("$id", (rule) => {
  const findingsIn = ({ contracts, ...context }) =>
    lintContracts(contracts, context).filter((finding) => finding.rule === rule.id);

  test("reports its bad example", () => {
    const findings = findingsIn(rule.bad);
    expect(findings).not.toEqual([]);
    expect(findings.map(({ subject }) => subject)).not.toContain("unchecked");
  });

  test("is quiet on its good example, which has no error", () => {
    const { contracts, ...context } = rule.good;
    expect(findingsIn(rule.good)).toEqual([]);
    expect(
      lintContracts(contracts, context).filter(({ severity }) => severity === "error"),
    ).toEqual([]);
  });
});

test.each(LINT_RULES.filter(({ fix }) => fix))("the fix of $id clears its finding", (rule) => {
  const { contracts, ...context } = rule.bad;
  expect(expectFixesToClear(contracts, context, rule.id)).toBeGreaterThan(0);
});

test("every file in rules/ is in the catalogue, under its own name", () => {
  const files = readdirSync(new URL("rules", import.meta.url)).filter(
    (file) => !file.includes(".test."),
  );
  expect(LINT_RULES.map(({ id }) => `${id}.ts`).sort()).toEqual(files.sort());
});
