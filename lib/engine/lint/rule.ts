import type { Contract, ContractContext } from "../contract/types.ts";
import type { LintedTool } from "./tool.ts";
import type { Finding, LintSeverity } from "./types.ts";

/** What one run looks at. */
export interface LintScope {
  /** The tools that findings are reported on. */
  linted: LintedTool[];
  /** Those and their siblings. */
  tools: LintedTool[];
  /** The first tool of each name. */
  byName: Map<string, LintedTool>;
  context: ContractContext;
  ruleIds: readonly string[];
}

/** A finding as a rule states it. It sets `severity` only to go below the rule's own. */
export type Report = Omit<Finding, "rule" | "severity" | "tool"> & { severity?: LintSeverity };

export type RuleExample = { contracts: Contract[] } & ContractContext;

export interface LintRule {
  /** Permanent: suppressions and settings refer to it. */
  id: string;
  severity: LintSeverity;
  summary: string;
  reason: string;
  /** What the offered fix does, if there is one. */
  fix?: string;
  /**
   * Has each fix tried out, and withheld if it brings an error. That reads the whole tool again, so
   * rules with many findings make sure of their fixes themselves.
   */
  verifiesFix?: true;
  /** Set on a rule that also reads the shared types that a tool uses. */
  readsSharedTypes?: true;
  /** Both run as tests, and appear in the reference. */
  bad: RuleExample;
  good: RuleExample;
  check(tool: LintedTool, scope: LintScope): Iterable<Report>;
}
