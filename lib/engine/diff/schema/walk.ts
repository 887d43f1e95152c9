import { createNumbering } from "../../json/numbering.ts";
import type { CoreNode } from "../../schema/core.ts";
import type { Both } from "../change.ts";
import { DIFF_LIMITS } from "../limits.ts";
import { compareClosure } from "./edits/closure.ts";
import { compareConstraints } from "./edits/constraints.ts";
import { compareFields } from "./edits/fields.ts";
import { compareItems } from "./edits/items.ts";
import { compareRules } from "./edits/rules.ts";
import { compareUnions } from "./edits/unions.ts";
import { compareValues } from "./edits/values.ts";
import { compareWording } from "./edits/wording.ts";
import { describersOf, possibleTypes } from "./nodes.ts";
import type { Child, Edit, Place, Route, Side, View, Walk } from "./place.ts";

export interface WalkOptions {
  side: Side;
  typeName?: string;
  isUnseen: Walk["isUnseen"];
}

/** Walks two versions of a schema side by side, and lists what was edited. It judges nothing. */
export class EditWalk implements Walk {
  readonly side: Side;
  readonly typeName?: string;
  readonly isUnseen: Walk["isUnseen"];
  readonly root: Place;
  readonly edits: Edit[] = [];
  readonly accounted = new Set<CoreNode>();
  readonly admissions: { nodes: readonly CoreNode[]; name: string }[] = [];
  isComplete = true;
  /** How many ways into places were taken. */
  routes = 0;

  private readonly places = new Map<string, Place>();
  private readonly numberOf = createNumbering<CoreNode>();

  constructor(roots: Both<CoreNode>, { side, typeName, isUnseen }: WalkOptions) {
    this.side = side;
    this.typeName = typeName;
    this.isUnseen = isUnseen;
    this.root = {
      roots: { before: [roots.before], after: [roots.after] },
      aspect: "all",
      path: typeName ?? "",
      conditions: [],
      inherited: { before: [], after: [] },
      entrances: [],
      isRoot: true,
    };
    this.places.set(this.keyOf(this.root), this.root);
    // Places found on the way join the map, so this goes breadth first.
    for (const place of this.places.values()) {
      if (this.routes <= DIFF_LIMITS.routes) this.compare(place);
      else this.isComplete = false;
    }
  }

  descend(parent: Place, child: Child, route: Route): void {
    const candidate: Place = {
      roots: child.roots,
      aspect: child.aspect ?? parent.aspect,
      path: child.path ?? parent.path,
      conditions: child.conditions ?? parent.conditions,
      inherited: child.inherited ?? { before: [], after: [] },
      entrances: [],
    };
    const key = this.keyOf(candidate);
    const place = this.places.get(key) ?? candidate;
    if (place === candidate && this.places.size >= DIFF_LIMITS.places) this.isComplete = false;
    else this.places.set(key, place);
    this.routes++;
    place.entrances.push({ ...route, parent });
  }

  record(edit: Edit): void {
    this.edits.push(edit);
  }

  accountFor(nodes: Iterable<CoreNode>): void {
    for (const node of nodes) this.accounted.add(node);
  }

  admit(nodes: readonly CoreNode[], name: string): void {
    this.admissions.push({ nodes, name });
  }

  private keyOf({ roots, aspect }: Place): string {
    return `${aspect} ${roots.before.map(this.numberOf)} ${roots.after.map(this.numberOf)}`;
  }

  private compare(place: Place): void {
    const { roots, aspect } = place;
    const view: View = {
      place,
      nodes: { before: [], after: [] },
      types: { before: possibleTypes(roots.before), after: possibleTypes(roots.after) },
      unpaired: { before: [], after: [] },
    };
    if (aspect === "surface") {
      view.nodes = { before: describersOf(roots.before), after: describersOf(roots.after) };
    } else {
      compareRules(this, view, compareUnions(this, view));
      compareValues(this, view);
      compareConstraints(this, view);
    }
    if (aspect !== "rules") compareWording(this, view);
    compareFields(this, view);
    compareClosure(this, view);
    compareItems(this, view);
  }
}
