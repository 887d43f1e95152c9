import type { CoreNode, CoreType } from "../../schema/core.ts";
import type { ChangeId } from "../catalogue.ts";
import type { Both, Version } from "../change.ts";
import type { WordRun } from "../types.ts";

export type Side = "input" | "output";

/**
 * What is compared at a place. `rules` are the constraints; `surface` is the declared fields and
 * the wording. Where the versions are built differently, each is compared on its own terms.
 */
export type Aspect = "all" | "rules" | "surface";

/**
 * Turns a constraint on a place's value into one on its parent's. A value fails the result when
 * it reaches the place and fails `inner` there. `refuser` is the version whose constraint it is.
 */
export type Lift = (inner: CoreNode, refuser: Version, isWritten: boolean) => CoreNode;

/** A way from one place into another. */
export interface Route {
  lift: Lift;
  /** The key, or the first index, of a field or an item. */
  member?: string | number;
  /** Set for a branch or a consequence, which describes the same value as its parent. */
  isInPlace?: boolean;
  /** What the value must pass for a consequence to apply. */
  guard?: CoreNode;
}

export type Entrance = Route & { parent: Place };

/** One place in a payload, with the part of each version that describes it. */
export interface Place {
  roots: Both<readonly CoreNode[]>;
  aspect: Aspect;
  /** Such as `items[].sku`. Empty for the payload itself. */
  path: string;
  /** The conditions under which these parts apply, in words. */
  conditions: readonly string[];
  /** Nodes of the enclosing places that declare fields on this same value. */
  inherited: Both<readonly CoreNode[]>;
  /** The ways in, the shortest first. A definition that is used twice is one place with two. */
  entrances: Entrance[];
  isRoot?: boolean;
  /** Set when branches were read as part of the place, so that what they say need not hold. */
  hasMergedBranches?: boolean;
}

/** A place once its unions are sorted out. */
export interface View {
  place: Place;
  /** The nodes that apply to the value, outermost first. */
  nodes: Both<CoreNode[]>;
  types: Both<readonly CoreType[]>;
  /** Branches and rules that have no counterpart to be compared with. */
  unpaired: Both<CoreNode[]>;
}

/** One difference between the versions, not yet judged. */
export interface Edit {
  id: ChangeId;
  message: string;
  place: Place;
  /** Places in the bundled schemas. */
  pointers: Both<string | undefined>;
  /** What each version demands here. A payload that fails the demand breaks by this edit. */
  demands?: Partial<Both<CoreNode>>;
  /** Fields whose use by a payload of one version counts against the edit, valid or not. */
  uses?: { version: Version; names: string[]; severity: "breaking" | "review" };
  /**
   * `wording` always needs review. `field` is reported even if no payload tells the versions
   * apart, `overlap` only if one breaks, and `closure` also concerns undeclared keys.
   */
  kind?: "wording" | "field" | "overlap" | "closure";
  /** Caps the severity of an edit whose witness no real payload resembles. */
  worst?: "review";
  /** Replaces `message` when a payload fails the demand. */
  messageIfBroken?: string;
  words?: WordRun[];
}

export type Child = Pick<Place, "roots"> &
  Partial<Pick<Place, "aspect" | "path" | "conditions" | "inherited">>;

/** What the code that finds edits needs from the walk over two versions. */
export interface Walk {
  side: Side;
  /** Set when the subject is a shared type, and not a tool's input or output. */
  typeName?: string;
  descend(parent: Place, child: Child, route: Route): void;
  record(edit: Edit): void;
  /** Marks nodes whose wording was compared, or came or went with a recorded edit. */
  accountFor(nodes: Iterable<CoreNode>): void;
  /** Whether text beneath an outer description is new to a reviewer. */
  isUnseen(node: CoreNode, value: unknown): boolean;
  /** Makes the old version's closed objects take a field, once the walk is over. */
  admit(nodes: readonly CoreNode[], name: string): void;
}
