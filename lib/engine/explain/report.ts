import { isWithinPointer } from "../json/pointer.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import { listOf, shorten } from "../text/phrases.ts";
import type { ValidatorOptions, Violation } from "../validate/types.ts";
import type { Fact, Reason } from "./facts.ts";
import type { Place } from "./place.ts";

/** The parts of a violation. Its message reads: claim, reason, detail, then advice. */
export interface Draft {
  pointer: string;
  code: string;
  /** "amount must be at most 100" */
  claim: string;
  reason?: Reason;
  /** What was sent, such as "not 500". After a reason it is left out. */
  contrast?: string;
  /** Continues the sentence after a semicolon. */
  detail?: string;
  /** A further sentence. */
  advice?: string;
  expected?: JsonValue;
  suggestion?: string;
  /** Another place that the same mistake leaves empty. */
  meantPointer?: string;
}

/** Mistakes that leave it unknown what the caller meant a field to be. */
const UNREADABLE = new Set(["required", "type", "json-string", "enum", "unknown-field"]);
const MOST_FACTS = 4;
const LONGEST_ADVICE = 340;

export const NEVER_INVENT = "Do not make this value up; if you were not given it, ask the user.";

/** Collects at most one violation for each place in a payload. */
export class Report {
  private readonly drafts: Draft[] = [];

  constructor(private readonly options: ValidatorOptions) {}

  get isFull(): boolean {
    return this.drafts.length >= LIMITS.violations;
  }

  get isEmpty(): boolean {
    return this.drafts.length === 0;
  }

  /** What a sentence that starts with a place calls it. */
  nameOf({ path }: Place): string {
    return path || (this.options.subject ?? "The value");
  }

  mustNotInvent({ pointer }: Place): boolean {
    return this.options.neverInvent?.some((guarded) => isWithinPointer(pointer, guarded)) ?? false;
  }

  add(draft: Draft): void {
    if (this.isFull || this.drafts.some(({ pointer }) => pointer === draft.pointer)) return;
    this.drafts.push(draft);
  }

  /** Leaves out what follows only from a field that is itself missing or unreadable. */
  finish(): Violation[] {
    const violations: Violation[] = [];
    for (const draft of this.drafts) {
      // That a field is missing is no reason for its being required.
      const facts = (draft.reason?.() ?? []).filter(
        ({ pointer }) => draft.code !== "required" || pointer !== draft.pointer,
      );
      if (!facts.some((fact) => this.isDoubtful(fact)))
        violations.push(violationOf(this.options.isTerse ? withoutAdvice(draft) : draft, facts));
    }
    return violations;
  }

  private isDoubtful({ pointer }: Fact): boolean {
    return this.drafts.some(
      (draft) =>
        !draft.reason &&
        UNREADABLE.has(draft.code) &&
        (isWithinPointer(pointer, draft.pointer) || pointer === draft.meantPointer),
    );
  }
}

function withoutAdvice(draft: Draft): Draft {
  return { ...draft, detail: undefined, advice: undefined, suggestion: undefined };
}

function violationOf(draft: Draft, facts: Fact[]): Violation {
  const { pointer, code, claim, contrast, detail, advice, expected, suggestion } = draft;
  let message = claim.startsWith("[") ? `Item ${claim}` : claim;
  if (facts.length > 0) {
    const clauses = [...new Set(facts.map(({ clause }) => clause))].slice(-MOST_FACTS);
    message += ` because ${listOf(clauses)}`;
  } else if (contrast) {
    message += `, ${contrast}`;
  }
  if (detail) message += `; ${detail}`;
  if (!detail?.endsWith("?")) message += ".";
  // The advice is kept whole, since it may be a warning.
  const ending = advice ? ` ${shorten(advice, LONGEST_ADVICE)}` : "";
  message = shorten(message, LIMITS.messageCharacters - ending.length) + ending;

  const violation: Violation = { pointer, code, message };
  if (expected !== undefined) violation.expected = expected;
  if (suggestion !== undefined) violation.suggestion = suggestion;
  return violation;
}
