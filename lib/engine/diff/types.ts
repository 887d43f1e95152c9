import type { JsonValue } from "../json/value.ts";

/** From best to worst. */
export const VERDICTS = ["same", "safe", "review", "unknown", "breaking"] as const;
export type Verdict = (typeof VERDICTS)[number];
export type Severity = Exclude<Verdict, "same">;

export type WordRun = { kind: "same" | "added" | "removed"; text: string };

export type Change = {
  /** The kind of change, such as "parameter-removed". Stable across releases. */
  id: string;
  severity: Severity;
  message: string;
  /** Its place in the new contract, or in the old one when it was removed. */
  pointer: string;
  beforePointer?: string;
  afterPointer?: string;
  /** Set when the edit is inside a shared type, with the place in that type. */
  sharedType?: { name: string; pointer: string };
  /** Whether the change, and so its witness, concerns a call or a result. */
  side?: "input" | "output";
  /** A call that passed and no longer does, or a result that readers did not expect. */
  witness?: JsonValue;
  /** What the version that refuses the witness says about it. */
  refusal?: string;
  /** The place in the witness that the refusal is about, or else the field that it shows in use. */
  witnessPointer?: string;
  /** For changed text, the two versions word by word. */
  words?: WordRun[];
};

export interface ContractDiff {
  verdict: Verdict;
  /** Worst first. */
  changes: Change[];
}

/** Higher is worse. */
export function rankOf(verdict: Verdict): number {
  return VERDICTS.indexOf(verdict);
}

export function worstVerdict(verdicts: Iterable<Verdict>): Verdict {
  let worst: Verdict = "same";
  for (const verdict of verdicts) {
    if (rankOf(verdict) > rankOf(worst)) worst = verdict;
  }
  return worst;
}

/** Whether publishing needs a recorded reason. What could not be proved never counts as safe. */
export function mayBreak(verdict: Verdict): boolean {
  return verdict === "breaking" || verdict === "unknown";
}
