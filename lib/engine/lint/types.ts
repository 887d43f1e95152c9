import type { Contract, ContractContext, SharedDefinitions } from "../contract/types.ts";
import type { JsonValue } from "../json/value.ts";

export const LINT_SEVERITIES = ["error", "warning", "info"] as const;
export type LintSeverity = (typeof LINT_SEVERITIES)[number];

/** Replaces rules' default severities, by rule id. */
export type Severities = Record<string, LintSeverity | "off">;

export type Edit = { pointer: string; value?: JsonValue };

export type Fix = {
  title: string;
  /** Applied in order to the finding's contract. An edit without a value removes the place. */
  edits: Edit[];
  /** Types that the edited contract refers to, to be added to the shared ones. */
  sharedTypes?: SharedDefinitions;
  /** For a split: the other parts. The edits turn the contract itself into the first part. */
  newContracts?: Contract[];
};

export type Finding = {
  rule: string;
  severity: LintSeverity;
  tool: string;
  /** The place in the contract, such as "/inputSchema/properties/limit". */
  pointer: string;
  message: string;
  /** Tells apart one rule's findings at one place, whatever their wording. */
  subject?: string;
  /** Set when the finding is about the whole server. It is then reported on its first tool. */
  aboutServer?: true;
  /** A payload that shows the mistake. */
  witness?: JsonValue;
  fix?: Fix;
};

export interface LintOptions extends ContractContext {
  severities?: Severities;
  /**
   * The server's other tools: compared with, but not linted. What is learnt about a sibling is
   * kept for as long as the object lives, so pass a new object when one changes.
   */
  siblings?: readonly Contract[];
}
