import type { CoreNode } from "../../../schema/core.ts";
import type { Both } from "../../change.ts";
import type { Lift, View, Walk } from "../place.ts";

/** A part of a value, such as one field or an array's items, and what describes it. */
export interface Slot {
  path: string;
  member: string | number;
  lift: Lift;
  /** What the place's own nodes say about it. */
  own: Both<readonly CoreNode[]>;
  /** That, and what any branch, rule or enclosing place says. */
  anywhere: Both<readonly CoreNode[]>;
}

/**
 * Compares a slot. One that moved between a branch and its parent has no counterpart in place, so
 * its rules are compared where they stand, and its surface with the slot wherever it now is.
 */
export function compareSlot(
  walk: Walk,
  { place }: View,
  { path, own, anywhere, ...route }: Slot,
): void {
  const hasMoved = (["before", "after"] as const).some(
    (version) => own[version].length === 0 && anywhere[version].length > 0,
  );
  const hasRules = own.before.length + own.after.length > 0;
  if (!hasMoved) {
    if (hasRules) walk.descend(place, { roots: own, path }, route);
    return;
  }
  if (hasRules && place.aspect !== "surface") {
    walk.descend(place, { roots: own, path, aspect: "rules" }, route);
  }
  if (place.aspect !== "rules") {
    walk.descend(place, { roots: anywhere, path, aspect: "surface" }, route);
  }
}
