import { type Constraint, conjugate, ownConstraintsOf } from "../../../explain/wording.ts";
import { bucketsOf } from "../../../json/buckets.ts";
import { allOfNodes } from "../../../schema/build.ts";
import type { ChangeId } from "../../catalogue.ts";
import { type Both, code, mapBoth, otherThan } from "../../change.ts";
import { isSameNode } from "../nodes.ts";
import type { View, Walk } from "../place.ts";
import { demandClause, sentenceAt, subjectOf } from "../sentences.ts";
import { bothTake, pointersOf } from "../view.ts";

const IDS: Record<string, ChangeId> = {
  pattern: "pattern-changed",
  format: "format-changed",
  contains: "rule-changed",
};

/** Compares bounds, patterns and formats. Keywords with one code, such as both minimums, are one edit. */
export function compareConstraints(walk: Walk, view: View): void {
  const all = mapBoth(view.nodes, (nodes) => nodes.flatMap(ownConstraintsOf));
  const byWording = mapBoth(all, (constraints) => bucketsOf(constraints, ({ rest }) => rest));
  const only = mapBoth(all, (constraints, version) => {
    // Wording is cut short, so equal wording does not show an equal constraint.
    const isKept = ({ rest, alone }: Constraint): boolean =>
      byWording[otherThan(version)].get(rest)?.some((other) => isSameNode(other.alone, alone)) ??
      false;
    const edited = constraints.filter(
      (constraint) => bothTake(view, constraint.type) && !isKept(constraint),
    );
    return bucketsOf(edited, (constraint) => constraint.code);
  });
  for (const kind of new Set([...only.after.keys(), ...only.before.keys()])) {
    recordEdit(
      walk,
      view,
      kind,
      mapBoth(only, (buckets) => buckets.get(kind) ?? []),
    );
  }
}

function recordEdit(walk: Walk, view: View, kind: string, constraints: Both<Constraint[]>): void {
  const { place } = view;
  const both = [...constraints.after, ...constraints.before];
  const subject = subjectOf(walk, place.path);
  const said = mapBoth(
    constraints,
    (list) => conjugate(list.map(withCodedPattern), "must") || undefined,
  );
  const clause =
    said.before === said.after
      ? `the ${code(kind)} rule of ${subject} changed`
      : demandClause(subject, said);
  const isBeyondExact = both.every(limitsOnlyInexactIntegers);
  const remark = isBeyondExact
    ? " That concerns only integers too large for JSON to carry exactly."
    : "";
  walk.record({
    id: IDS[kind] ?? "bound-changed",
    message: sentenceAt(place, clause) + remark,
    place,
    pointers: pointersOf(
      view,
      both.map(({ keyword }) => keyword),
    ),
    demands: mapBoth(constraints, (list) =>
      list.length > 0 ? allOfNodes(list.map(({ alone }) => alone)) : undefined,
    ),
    kind: both.some(({ keyword }) => keyword === "maxProperties") ? "closure" : undefined,
    worst: isBeyondExact ? "review" : undefined,
  });
}

function withCodedPattern(constraint: Constraint): Constraint {
  const isPattern = constraint.keyword === "pattern";
  return isPattern ? { ...constraint, rest: code(String(constraint.expected)) } : constraint;
}

/** Some generators put these bounds on every integer. The validator refuses what lies past them anyway. */
function limitsOnlyInexactIntegers({ keyword, expected }: Constraint): boolean {
  if (keyword === "maximum") return Number(expected) >= Number.MAX_SAFE_INTEGER;
  return keyword === "minimum" && Number(expected) <= Number.MIN_SAFE_INTEGER;
}
