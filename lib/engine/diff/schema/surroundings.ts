import { ANYTHING, allOfNodes } from "../../schema/build.ts";
import type { CoreNode } from "../../schema/core.ts";
import { remembered } from "../../schema/remember.ts";
import { ownKeywordsOf } from "../../schema/shape.ts";
import type { Version } from "../change.ts";
import { fieldIn, partsOf } from "./nodes.ts";
import type { Entrance, Place } from "./place.ts";

/** A place with the branches and consequences around it, which all describe one value. */
export interface Holder {
  /** The one of them that is a field, an item or the payload. */
  outermost: Place;
  /** What the value must pass. */
  parts: CoreNode[];
  /** Those of `parts` that come from the limit. */
  limits: CoreNode[];
  /** The conditions under which the place applies. */
  guards: CoreNode[];
}

/** What is known of the value at a place in one version, going by the shortest way into it. */
export class Surroundings {
  private readonly alike = new Set<Place>();

  /** `limit` is what payloads must pass besides the version's own schema. */
  constructor(
    private readonly version: Version,
    private readonly limit: CoreNode,
  ) {}

  readonly holderOf: (place: Place) => Holder = remembered((place) => {
    const own = partsOf(place.roots[this.version]);
    const entrance = place.isRoot ? undefined : place.entrances[0];
    if (!entrance?.isInPlace) {
      const limits = partsOf([entrance ? this.limitPast(entrance) : this.limit]);
      return { outermost: place, parts: [...own, ...limits], limits, guards: [] };
    }
    const outer = this.holderOf(entrance.parent);
    const guards = entrance.guard ? [...outer.guards, entrance.guard] : outer.guards;
    return { ...outer, parts: [...own, ...outer.parts], guards };
  });

  /**
   * Whether the holder is true of every way into a place. It need not be: one use of a definition
   * may add rules or fields beside its reference, and another not.
   */
  isAlikeByEveryWay(place: Place): boolean {
    const unchecked = new Set([place]);
    for (const { entrances } of unchecked) {
      if (entrances.length > 1 && !areAllSame(entrances.map((way) => this.rulesAddedBy(way)))) {
        return false;
      }
      for (const { parent } of entrances) if (!this.alike.has(parent)) unchecked.add(parent);
    }
    for (const checked of unchecked) this.alike.add(checked);
    return true;
  }

  private rulesAddedBy(entrance: Entrance): CoreNode[] {
    if (!entrance.isInPlace) return partsOf([this.limitPast(entrance)]).filter(hasOwnRule);
    const { parts, guards } = this.holderOf(entrance.parent);
    return [...parts.filter(hasOwnRule), ...guards];
  }

  private limitPast({ parent, member }: Entrance): CoreNode {
    if (member === undefined) return ANYTHING;
    const { limits } = this.holderOf(parent);
    if (typeof member === "string") return fieldIn(limits, member);
    // An index may stand for all later ones, so it takes no limit from a position in a tuple.
    return allOfNodes(
      limits.flatMap(({ prefixItems = [], items = [] }) =>
        member < prefixItems.length ? [] : items,
      ),
    );
  }
}

/** Other parts only lead to further ones, which are listed beside them. */
function hasOwnRule(part: CoreNode): boolean {
  return part.standsFor !== undefined || ownKeywordsOf(part).some((keyword) => keyword !== "allOf");
}

function areAllSame([first = [], ...others]: CoreNode[][]): boolean {
  return others.every(
    (nodes) => nodes.length === first.length && nodes.every((node, index) => node === first[index]),
  );
}
