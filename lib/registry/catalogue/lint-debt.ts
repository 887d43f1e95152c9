import type { LintCounts } from "../../api/operations/registry-shapes.ts";
import { type Finding, LINT_SEVERITIES } from "../../engine/lint/types.ts";

export interface LintDebt {
  lint: LintCounts;
  /** The rule of each error and warning. */
  rules: string[];
}

export function debtOf(findings: readonly Pick<Finding, "rule" | "severity">[]): LintDebt {
  const lint = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) lint[severity] += 1;
  const rules = findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
  return { lint, rules };
}

export function totalOf(debts: readonly LintDebt[]): LintDebt {
  const total = debtOf([]);
  for (const { lint, rules } of debts) {
    for (const severity of LINT_SEVERITIES) total.lint[severity] += lint[severity];
    for (const rule of rules) total.rules.push(rule);
  }
  return total;
}
