import { NodeSearch } from "../../inclusion/find.ts";
import type { SearchResult } from "../../inclusion/types.ts";
import type { JsonValue } from "../../json/value.ts";
import { type CoreNode, createNode } from "../../schema/core.ts";
import { acceptorOf } from "../../validate/evaluate.ts";
import { type Both, mapBoth, otherThan, type Version } from "../change.ts";
import type { Severity } from "../types.ts";
import { declaredOnly } from "./declared.ts";
import { NOTHING } from "./nodes.ts";
import type { Edit, Place, Side } from "./place.ts";
import { probeFor } from "./probe.ts";

/** Steps for the proof about the whole schema, for each later search, and for all of those. */
const BUDGETS = { whole: 1_500_000, each: 300_000, rest: 1_500_000 };
const MOST_SEPARATED_WITNESSES = 8;
const TOO_MANY: SearchResult = {
  outcome: "unknown",
  reason: "There are too many edits to judge each one on its own.",
};

export interface Ruling {
  edit: Edit;
  severity: Severity;
  witness?: JsonValue;
  /** Why the severity is unknown. */
  reason?: string;
  /** The search that found the witness, where that broke a written demand. */
  probe?: CoreNode;
}

export interface Case {
  roots: Both<CoreNode>;
  side: Side;
  hints: readonly JsonValue[];
  /** False for a shared type, which stands inside payloads. */
  isWholePayload: boolean;
}

/**
 * Decides who each edit breaks. Payloads come from the sender and must pass the receiver: old calls
 * meet the new input schema, and new results meet readers of the old output schema.
 */
export class Judge {
  private readonly roots: Both<CoreNode>;
  private readonly declared: Both<CoreNode>;
  private readonly sender: Version;
  private readonly receiver: Version;
  private readonly search: NodeSearch;
  private readonly whole: SearchResult;
  private stepsLeft = BUDGETS.rest;

  constructor({ roots, side, hints, isWholePayload }: Case) {
    this.roots = roots;
    this.declared = mapBoth(roots, (root) => declaredOnly(root, isWholePayload));
    this.sender = side === "input" ? "before" : "after";
    this.receiver = otherThan(this.sender);
    this.search = new NodeSearch({ hints });
    this.whole = this.search.find(
      {
        matching: [roots[this.sender], this.declared[this.sender]],
        failing: [roots[this.receiver]],
      },
      BUDGETS.whole,
    );
  }

  /** Edits that no payload notices are left out. A break that no edit explains is added. */
  ruleOn(edits: readonly Edit[], root: Place): Ruling[] {
    const rulings = edits.flatMap((edit) => this.rule(edit) ?? []);
    const broken = rulings.filter(({ probe }) => probe);
    if (broken.length > 1 && broken.length <= MOST_SEPARATED_WITNESSES) {
      for (const ruling of broken) if (!ruling.edit.uses) this.separate(ruling, rulings);
    }
    return [...rulings, ...this.unexplained(rulings, root)];
  }

  private rule(edit: Edit): Ruling | undefined {
    if (edit.kind === "wording") return { edit, severity: "review" };
    const broken = this.whole.outcome === "none" ? undefined : this.breach(edit);
    // A lost field is best shown in use, and a lost branch by a value that it took.
    const showsUse =
      edit.id !== "branch-removed" &&
      edit.uses?.version === this.sender &&
      edit.uses.severity === "breaking";
    if (broken?.severity === "breaking" && !showsUse) return broken;
    const used = this.use(edit);
    if (used) return { ...used, probe: broken?.probe };
    const harm = broken ?? this.undeclaredBreach(edit);
    if (harm) return harm;
    return edit.kind !== "overlap" && this.hasEffect(edit) ? { edit, severity: "safe" } : undefined;
  }

  private breach(edit: Edit): Ruling | undefined {
    const demand = edit.demands?.[this.receiver];
    if (demand === undefined) return undefined;
    const probe = probeFor(edit.place, demand, this.receiver, true);
    const result = this.findFrom(this.sender, [probe, this.roots[this.receiver]]);
    if (result.outcome === "none") return undefined;
    if (result.outcome === "found")
      return { edit, severity: edit.worst ?? "breaking", witness: result.value, probe };
    return edit.kind === "overlap"
      ? undefined
      : { edit, severity: "unknown", reason: result.reason };
  }

  private use(edit: Edit): Ruling | undefined {
    if (edit.uses === undefined) return undefined;
    const result = this.findFrom(edit.uses.version, [absenceOf(edit)]);
    if (result.outcome === "none") return undefined;
    const witness = result.outcome === "found" ? { witness: result.value } : {};
    return { edit, severity: edit.uses.severity, ...witness };
  }

  /** Nothing promises that undeclared keys pass, but a sender may have relied on it. */
  private undeclaredBreach(edit: Edit): Ruling | undefined {
    const demand = edit.demands?.[this.receiver];
    if (edit.kind !== "closure" || demand === undefined) return undefined;
    const probe = probeFor(edit.place, demand, this.receiver, true);
    const result = this.find([this.roots[this.sender]], [probe, this.roots[this.receiver]]);
    if (result.outcome === "none") return undefined;
    return {
      edit,
      severity: "review",
      ...(result.outcome === "found" && { witness: result.value }),
    };
  }

  /** Whether a harmless edit lets anything new through, or is only another way to say the same. */
  private hasEffect({ kind, place, demands }: Edit): boolean {
    if (kind === "field") return true;
    const demand = demands?.[this.sender];
    if (demand === undefined) return false;
    const failing = [probeFor(place, demand, this.sender, true), this.roots[this.sender]];
    return this.find([this.roots[this.receiver]], failing).outcome !== "none";
  }

  /** Looks for a witness that shows this break alone. */
  private separate(ruling: Ruling, all: readonly Ruling[]): void {
    const others = all.flatMap((other) => {
      if (other === ruling || other.severity !== "breaking") return [];
      return other.probe ?? absenceOf(other.edit);
    });
    if (!ruling.probe || others.every((probe) => acceptorOf(probe)(ruling.witness))) return;
    const result = this.findFrom(this.sender, [ruling.probe, this.roots[this.receiver]], others);
    if (result.outcome === "found") ruling.witness = result.value;
  }

  /** The verdict rests on the proof for the whole schema, never on the list of edits. */
  private unexplained(rulings: readonly Ruling[], place: Place): Ruling[] {
    const breaking = rulings.filter(({ severity }) => severity === "breaking");
    const isExplained =
      this.whole.outcome === "none" ||
      (this.whole.outcome === "unknown" && rulings.some(({ severity }) => severity === "unknown"));
    if (isExplained) return [];

    const explained = rulings.flatMap(({ probe, edit }) => [
      ...(probe ? [probe] : []),
      ...(edit.uses?.version === this.sender ? [absenceOf(edit)] : []),
    ]);
    const result =
      explained.length === 0
        ? this.whole
        : this.findFrom(this.sender, [this.roots[this.receiver]], explained);
    if (result.outcome === "none" || (result.outcome === "unknown" && breaking.length > 0))
      return [];

    const subject = this.sender === "before" ? "calls that passed" : "results";
    const message =
      result.outcome === "unknown"
        ? `It could not be proved that ${subject} still pass.`
        : `Some ${subject} ${this.sender === "before" ? "are now refused" : "are now of a form that the old schema refuses"}.`;
    const edit: Edit = {
      id: "schema-changed",
      message,
      place,
      pointers: { before: "", after: "" },
    };
    if (result.outcome === "found") return [{ edit, severity: "breaking", witness: result.value }];
    return [{ edit, severity: "unknown", reason: result.reason }];
  }

  private findFrom(version: Version, failing: CoreNode[], passing: CoreNode[] = []): SearchResult {
    return this.find([this.roots[version], this.declared[version], ...passing], failing);
  }

  private find(matching: CoreNode[], failing: CoreNode[]): SearchResult {
    if (this.stepsLeft <= 0) return TOO_MANY;
    const result = this.search.find({ matching, failing }, BUDGETS.each);
    this.stepsLeft -= this.search.stepsOfLastQuery;
    return result;
  }
}

/** Fails the payloads that use the fields which an edit names. */
function absenceOf({ place, uses }: Edit): CoreNode {
  if (uses === undefined) return createNode();
  const properties = new Map(uses.names.map((name) => [name, NOTHING]));
  return probeFor(place, createNode({ properties }), otherThan(uses.version), false);
}
