import { createNumbering } from "../../json/numbering.ts";
import { getOwn, isJsonObject, type JsonValue } from "../../json/value.ts";
import type { CoreNode } from "../../schema/core.ts";
import { appliedTo } from "../../schema/graph.ts";
import type { Meter } from "../../schema/meter.ts";

/** What the schemas and the example payloads hold for one place in a value. */
interface Sources {
  matching: readonly CoreNode[];
  failing: readonly CoreNode[];
  hints: readonly JsonValue[];
}

/** Enough to draw on, however many payloads a contract has. */
const MOST_HINTS = 12;
/** Most real tools give their examples in prose: `The branch, e.g. "main".` */
const QUOTED_EXAMPLE = /(?:e\.g\.?|example|such as)[,:]? ?(["'`])([^"'`\n]{1,80})\1/i;

/**
 * A place in the value that is being built. It knows what would look natural there, and has no
 * say in what is valid: the search checks everything that a place suggests.
 */
export class Place {
  private readonly children = new Map<string | number, Place>();
  private expanded?: Sources;
  private keyPlace?: Place;

  private constructor(
    private readonly atlas: Atlas,
    private readonly sources: Sources,
    /** The nearest property name, or "" at the root. */
    readonly name: string,
    readonly isInArray: boolean,
    readonly isKey = false,
    /** Places that would suggest the same share one id, so a shared type is solved once. */
    readonly id = atlas.places.size,
  ) {}

  static root(sources: Sources, meter: Meter): Place {
    const atlas: Atlas = { meter, places: new Map(), idOf: createNumbering() };
    return new Place(atlas, sources, "", false, false, -1);
  }

  /** The payloads' values first, then the schemas' own examples and defaults. */
  get examples(): readonly JsonValue[] {
    return this.expand().hints;
  }

  field(key: string): Place {
    return this.child(key, key, this.isInArray, {
      nodesOf: (node) => node.properties?.get(key) ?? node.additionalProperties,
      hintOf: (hint) => (isJsonObject(hint) ? getOwn(hint, key) : undefined),
    });
  }

  item(index: number): Place {
    return this.child(index, this.name, true, {
      nodesOf: (node) => node.prefixItems?.[index] ?? node.items ?? node.contains?.node,
      hintOf: (hint) => (Array.isArray(hint) ? (hint[index] ?? hint[0]) : undefined),
    });
  }

  /** Where a key that no schema names comes from. */
  keys(): Place {
    if (!this.keyPlace) {
      const hints = this.examples.flatMap((hint) => (isJsonObject(hint) ? Object.keys(hint) : []));
      this.keyPlace = this.intern({ matching: [], failing: [], hints }, "", false, true);
    }
    return this.keyPlace;
  }

  inDeclaredOrder(keys: readonly string[]): readonly string[] {
    if (keys.length < 2) return keys;
    const { matching, failing } = this.expand();
    const present = new Set(keys);
    const declared = [...matching, ...failing].flatMap((node) => [
      ...(node.properties?.keys() ?? []),
    ]);
    this.atlas.meter.spend(declared.length >> 2);
    return [...new Set([...declared.filter((key) => present.has(key)), ...keys])];
  }

  /** Whether only the schemas that must fail have this bound. A witness sits right beside it. */
  isMovedBound(limit: number): boolean {
    const hasBound = (node: CoreNode): boolean =>
      [node.minimum, node.maximum, node.exclusiveMinimum, node.exclusiveMaximum].includes(limit);
    const { matching, failing } = this.expand();
    return failing.some(hasBound) && !matching.some(hasBound);
  }

  private child(step: string | number, name: string, isInArray: boolean, read: Reader): Place {
    const known = this.children.get(step);
    if (known) return known;
    const { matching, failing, hints } = this.expand();
    this.atlas.meter.spend(10 + matching.length + failing.length);
    const sources = {
      matching: matching.map(read.nodesOf).filter((node) => node !== undefined),
      failing: failing.map(read.nodesOf).filter((node) => node !== undefined),
      hints: hints.map(read.hintOf).filter((hint) => hint !== undefined),
    };
    const child = this.intern(sources, name, isInArray, false);
    this.children.set(step, child);
    return child;
  }

  private intern(sources: Sources, name: string, isInArray: boolean, isKey: boolean): Place {
    const { places, idOf } = this.atlas;
    const { matching, failing, hints } = sources;
    const key = `${matching.map(idOf)} ${failing.map(idOf)} ${hints.map(idOf)} ${isInArray} ${isKey} ${name}`;
    const place = places.get(key) ?? new Place(this.atlas, sources, name, isInArray, isKey);
    places.set(key, place);
    return place;
  }

  /** Adds every node that applies to the same value, and the examples that those carry. */
  private expand(): Sources {
    if (!this.expanded) {
      const matching = appliedTo(this.sources.matching);
      const failing = appliedTo(this.sources.failing);
      this.atlas.meter.spend(4 * (matching.length + failing.length));
      const written = [...matching, ...failing].flatMap(examplesOf);
      const hints = [...new Set([...this.sources.hints, ...written])].slice(0, MOST_HINTS);
      this.expanded = { matching, failing, hints };
    }
    return this.expanded;
  }
}

/** What all the places of one search share. */
interface Atlas {
  meter: Meter;
  places: Map<string, Place>;
  idOf(source: CoreNode | JsonValue): number;
}

interface Reader {
  nodesOf(node: CoreNode): CoreNode | undefined;
  hintOf(hint: JsonValue): JsonValue | undefined;
}

function examplesOf({ source }: CoreNode): JsonValue[] {
  if (typeof source === "boolean") return [];
  const listed = Array.isArray(source.examples) ? source.examples : [];
  const quoted = typeof source.description === "string" && QUOTED_EXAMPLE.exec(source.description);
  // An empty default says that the field is unset, and shows nothing of what it holds.
  return [...listed, source.example, source.default, quoted ? quoted[2] : undefined].filter(
    (value): value is JsonValue => value !== undefined && value !== null && value !== "",
  );
}
