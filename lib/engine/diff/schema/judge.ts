import type { SearchResult } from "../../inclusion/types.ts";
import type { JsonValue } from "../../json/value.ts";
import { ANYTHING, NOTHING } from "../../schema/build.ts";
import { type CoreNode, createNode } from "../../schema/core.ts";
import { acceptorOf } from "../../validate/evaluate.ts";
import { type Both, mapBoth, otherThan, type Version } from "../change.ts";
import { DIFF_LIMITS } from "../limits.ts";
import type { Severity } from "../types.ts";
import { declaredOnly, isMap } from "./declared.ts";
import { partsOf } from "./nodes.ts";
import type { Edit, Place, Side } from "./place.ts";
import { type Demand, probeFor } from "./probe.ts";
import { type Question, Searches } from "./searches.ts";

export interface Ruling {
  edit: Edit;
  severity: Severity;
  witness?: JsonValue;
  /** Why the severity is unknown. */
  reason?: string;
  /** The demand of the receiver that a payload was found to fail. */
  breached?: Demand;
}

export interface Case {
  /** The old one allows the result fields that are new. */
  roots: Both<CoreNode>;
  /** The same without that allowance. */
  written: Both<CoreNode>;
  side: Side;
  hints: readonly JsonValue[];
  /** False for a shared type, which stands inside payloads. */
  isWholePayload: boolean;
  /** How many ways into places the walk took. */
  routes: number;
}

/**
 * Decides who each edit breaks. Payloads come from the sender and must pass the receiver: old calls
 * meet the new input schema, and new results meet readers of the old output schema.
 */
export class Judge {
  private readonly sender: Version;
  private readonly receiver: Version;
  private readonly searches: Searches;
  private readonly whole: SearchResult;

  constructor({ roots, written, side, hints, isWholePayload, routes }: Case) {
    this.sender = side === "input" ? "before" : "after";
    this.receiver = otherThan(this.sender);
    // Readers of a map read every key, so a result that stops describing them may hold any.
    const wasMap = side === "output" && partsOf([roots.before]).some(isMap);
    const declared = mapBoth(roots, (root) => declaredOnly(root, isWholePayload && !wasMap));
    this.searches = new Searches(roots, written, declared, hints, routes);
    this.whole = this.searches.aboutSchema({ version: this.sender, isRefused: true });
  }

  /** Edits that no payload notices are left out. A break that no edit explains is added. */
  ruleOn(edits: readonly Edit[], root: Place): Ruling[] {
    const rulings = edits.flatMap((edit) => this.rule(edit) ?? []);
    const broken = rulings.filter(({ breached }) => breached);
    if (broken.length > 1 && broken.length <= DIFF_LIMITS.separatedWitnesses) {
      for (const ruling of broken) if (!ruling.edit.uses) this.separate(ruling, rulings);
    }
    return [...rulings, ...this.unexplained(rulings, root)];
  }

  private rule(edit: Edit): Ruling | undefined {
    if (edit.kind === "wording") return { edit, severity: "review" };
    const broken = this.whole.outcome === "none" ? undefined : this.breach(edit);
    // A lost field is best shown in use, and a lost branch by a value that it took.
    const showsUse = edit.id !== "branch-removed" && this.breaksByUse(edit);
    if (broken?.severity === "breaking" && !showsUse) return broken;
    const used = this.use(edit);
    if (used) return { ...used, breached: broken?.breached };
    const harm = broken ?? this.undeclaredBreach(edit);
    if (harm) return harm;
    return edit.kind !== "overlap" && this.hasEffect(edit) ? { edit, severity: "safe" } : undefined;
  }

  private breaksByUse({ uses }: Edit): boolean {
    return uses?.version === this.sender && uses.severity === "breaking";
  }

  private breach(edit: Edit): Ruling | undefined {
    const question = this.refusedBy(this.receiver, edit);
    if (question === undefined) return undefined;
    const result = this.searches.aboutEdit(question);
    if (result.outcome === "found") {
      const { failing: breached } = question;
      return { edit, severity: edit.worst ?? "breaking", witness: result.value, breached };
    }
    if (result.outcome === "none" || edit.kind === "overlap") return undefined;
    return { edit, severity: "unknown", reason: result.reason };
  }

  private use(edit: Edit): Ruling | undefined {
    const { uses } = edit;
    if (uses === undefined) return undefined;
    const failing = absenceOf(edit);
    const result = this.searches.aboutEdit({ version: uses.version, isRefused: false, failing });
    return shownBy(result, edit, uses.severity);
  }

  /** Nothing promises that undeclared keys pass, but a sender may have relied on it. */
  private undeclaredBreach(edit: Edit): Ruling | undefined {
    const question = edit.kind === "closure" ? this.refusedBy(this.receiver, edit) : undefined;
    if (question === undefined) return undefined;
    return shownBy(this.searches.aboutEdit({ ...question, mayBeUndeclared: true }), edit, "review");
  }

  /** Whether a harmless edit lets anything new through, or is only another way to say the same. */
  private hasEffect(edit: Edit): boolean {
    if (edit.kind === "field") return true;
    const question = this.refusedBy(this.sender, edit);
    if (question === undefined) return false;
    return this.searches.aboutEdit({ ...question, mayBeUndeclared: true }).outcome !== "none";
  }

  /** Asks for a payload of the other version that `refuser` refuses for an edit. */
  private refusedBy(refuser: Version, { place, demands }: Edit): Question | undefined {
    const rule = demands?.[refuser];
    return rule && { version: otherThan(refuser), isRefused: true, failing: { place, rule } };
  }

  /** Nodes that pass the payloads which show none of the rulings' breaks. */
  private apartFrom(rulings: readonly Ruling[]): CoreNode[] {
    const refuser = this.receiver;
    const breached = rulings.flatMap(({ breached }) => breached ?? []);
    const lost = rulings.filter(({ edit }) => this.breaksByUse(edit));
    return [
      probeFor(breached, { refuser, areWritten: true }),
      probeFor(
        lost.map(({ edit }) => absenceOf(edit)),
        { refuser, areWritten: false },
      ),
    ].filter((probe) => probe !== ANYTHING);
  }

  /** Looks for a witness that shows this break alone. */
  private separate(ruling: Ruling, all: readonly Ruling[]): void {
    const passing = this.apartFrom(all.filter((it) => it !== ruling && it.severity === "breaking"));
    if (passing.every((probe) => acceptorOf(probe)(ruling.witness))) return;
    const question = { version: this.sender, isRefused: true, failing: ruling.breached, passing };
    const result = this.searches.aboutEdit(question);
    if (result.outcome === "found") ruling.witness = result.value;
  }

  /** The verdict rests on the proof for the whole schema, never on the list of edits. */
  private unexplained(rulings: readonly Ruling[], place: Place): Ruling[] {
    const has = (wanted: Severity): boolean => rulings.some(({ severity }) => severity === wanted);
    const { outcome } = this.whole;
    if (outcome === "none" || (outcome === "unknown" && has("unknown"))) return [];

    const passing = this.apartFrom(rulings);
    let result: SearchResult = this.whole;
    if (passing.length > 0) {
      const question = { version: this.sender, isRefused: true, passing };
      result = has("breaking")
        ? this.searches.aboutEdit(question)
        : this.searches.aboutSchema(question);
    }
    if (result.outcome === "none" || (result.outcome === "unknown" && has("breaking"))) return [];

    const sentences = UNEXPLAINED[this.sender];
    if (result.outcome === "found") {
      return [
        { edit: wholeEdit(place, sentences.broken), severity: "breaking", witness: result.value },
      ];
    }
    return [
      { edit: wholeEdit(place, sentences.unproved), severity: "unknown", reason: result.reason },
    ];
  }
}

/** By the version that sends. */
const UNEXPLAINED = {
  before: {
    broken: "Some calls that passed are now refused.",
    unproved: "It could not be proved that calls that passed still pass.",
  },
  after: {
    broken: "Some results are now of a form that the old schema refuses.",
    unproved: "It could not be proved that results still pass.",
  },
};

/** A difference that has no place narrower than the whole schema. */
export function wholeEdit(root: Place, message: string): Edit {
  return { id: "schema-changed", message, place: root, pointers: { before: "", after: "" } };
}

/** For an edit that counts unless it is proved not to. */
function shownBy(result: SearchResult, edit: Edit, severity: Severity): Ruling | undefined {
  if (result.outcome === "none") return undefined;
  return { edit, severity, witness: result.outcome === "found" ? result.value : undefined };
}

/** Fails the values that use the fields which an edit names. */
function absenceOf({ place, uses }: Edit): Demand {
  const properties = new Map(uses?.names.map((name) => [name, NOTHING]));
  return { place, rule: createNode({ properties }) };
}
