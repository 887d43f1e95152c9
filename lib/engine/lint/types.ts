import type { JsonValue } from "../json/value.ts";

export const LINT_SEVERITIES = ["error", "warning", "info"] as const;
export type LintSeverity = (typeof LINT_SEVERITIES)[number];

export type Fix = {
  title: string;
  /** Applied in order to the finding's contract. An edit without a value removes the place. */
  edits: { pointer: string; value?: JsonValue }[];
};

export type Finding = {
  rule: string;
  severity: LintSeverity;
  tool: string;
  /** The place in the contract, such as "/inputSchema/properties/limit". */
  pointer: string;
  message: string;
  /** A payload that shows the mistake. */
  witness?: JsonValue;
  fix?: Fix;
};
