import { type Finding, LINT_SEVERITIES, type LintSeverity } from "./types.ts";

export interface FindingGroup<Member extends Finding = Finding> {
  rule: string;
  severity: LintSeverity;
  message: string;
  findings: Member[];
}

/** Gathers findings that say the same thing. The most severe come first, then by rule. */
export function groupFindings<Member extends Finding>(
  findings: readonly Member[],
): FindingGroup<Member>[] {
  const groups = new Map<string, FindingGroup<Member>>();
  for (const finding of findings) {
    const { rule, severity, message } = finding;
    const key = `${rule} ${severity} ${message}`;
    const group = groups.get(key) ?? { rule, severity, message, findings: [] };
    group.findings.push(finding);
    groups.set(key, group);
  }
  return [...groups.values()].sort(
    (left, right) =>
      LINT_SEVERITIES.indexOf(left.severity) - LINT_SEVERITIES.indexOf(right.severity) ||
      Number(left.rule > right.rule) - Number(left.rule < right.rule) ||
      right.findings.length - left.findings.length,
  );
}
