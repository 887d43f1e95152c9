import { excerptOf } from "../text/phrases.ts";
import { BLOCKING_RULES } from "./catalogue.ts";
import { applyFix, withoutFix } from "./fix.ts";
import { outcomesOf } from "./lowered.ts";
import type { LintRule, LintScope, Report } from "./rule.ts";
import { LintedTool } from "./tool.ts";

/** Withholds a fix that would do harm. Only the author then knows what was meant. */
export function withSafeFix(
  report: Report,
  rule: LintRule,
  tool: LintedTool,
  scope: LintScope,
): Report {
  const { fix } = report;
  // Extracting a type changes no verdict.
  if (!fix || fix.sharedTypes) return report;
  if (!rule.verifiesFix && outcomesOf(tool).length === 0) return report;

  const results = [applyFix(tool.contract, fix), ...(fix.newContracts ?? [])].map(
    (contract) => new LintedTool(contract, tool.shared),
  );
  if (rule.verifiesFix && results.some((result) => hasNewError(result, tool, scope))) {
    return withoutFix(report, "the contract would then not work");
  }
  const failing = failingExamplesOf(tool);
  const broken = results.flatMap(failingExamplesOf).find((name) => !failing.includes(name));
  if (broken === undefined) return report;
  return withoutFix(report, `the example ${excerptOf(broken)} would then fail`);
}

function failingExamplesOf(tool: LintedTool): string[] {
  return outcomesOf(tool).flatMap(({ name, passed }) => (passed ? [] : name));
}

function hasNewError(after: LintedTool, before: LintedTool, scope: LintScope): boolean {
  const alone = { ...scope, byName: new Map([[after.name, after]]) };
  return BLOCKING_RULES.some((rule) => {
    const count = errorCountOf(rule, after, alone);
    return count > 0 && count > errorCountOf(rule, before, scope);
  });
}

function errorCountOf(rule: LintRule, tool: LintedTool, scope: LintScope): number {
  return [...rule.check(tool, scope)].filter(({ severity = "error" }) => severity === "error")
    .length;
}
