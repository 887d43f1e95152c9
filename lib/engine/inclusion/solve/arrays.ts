import { addTo } from "../../json/buckets.ts";
import { atomOf, type Term } from "../formula/terms.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import type { Place } from "../realism/place.ts";
import { bothFailed, type Failure, NONE, TOO_LARGE, unknown } from "../results.ts";
import type { SearchResult } from "../types.ts";
import { type Sizes, type SolverContext, sizesOf } from "./context.ts";
import { ItemPicker, type Repetition } from "./items.ts";

/** Between `min` and `max` of the items from an index on must pass `value`. */
type Counter = { from: number; value: Term; min: number; max: number };

/** Items that all counters treat alike, and the counters that such an item adds to. */
type Kind = { goal: Term; counted: readonly boolean[] };

/** The start of an array, as the kinds of its items. */
interface Draft {
  previous?: Draft;
  /** For all the items since the previous draft. */
  goal?: Term;
  length: number;
  counts: readonly number[];
  /** How often each goal occurs. Kept only where repeats matter. */
  uses: ReadonlyMap<Term, number>;
}

const TOO_MANY_ITEMS = unknown("The only arrays that would settle it are too long to build.");

export function solveArray(
  literals: readonly Term[],
  place: Place,
  context: SolverContext,
): SearchResult {
  context.meter.spend(20 + literals.length);
  if (context.style.fillsArrays && !place.isInArray) {
    const nonEmpty = [...literals, context.terms.minSize("array", 1)];
    const result = new ArraySearch(nonEmpty, place, context).run();
    if (result.outcome === "found") return result;
  }
  return new ArraySearch(literals, place, context).run();
}

/** Extends drafts item by item. Drafts that agree on every count have the same future. */
class ArraySearch {
  private readonly sizes: Sizes;
  private readonly byIndex = new Map<number, Term[]>();
  private readonly counters: Counter[] = [];
  private readonly repetition: Repetition = "allowed";
  /** From this index on, all positions are alike. */
  private readonly tailStart: number = 0;
  private readonly kinds = new Map<number, Kind[]>();
  private readonly picker: ItemPicker;
  private failure: Failure = NONE;

  constructor(
    literals: readonly Term[],
    private readonly place: Place,
    private readonly context: SolverContext,
  ) {
    this.sizes = sizesOf(literals);
    for (const literal of literals) {
      const atom = atomOf(literal);
      const isDenied = atom !== literal;
      if (atom.kind === "unique") {
        this.repetition = isDenied ? "required" : "forbidden";
      } else if (atom.kind === "item") {
        const goal = isDenied ? context.terms.not(atom.value) : atom.value;
        addTo(this.byIndex, atom.index, goal);
        this.tailStart = Math.max(this.tailStart, atom.index + 1);
        if (isDenied) this.sizes.min = Math.max(this.sizes.min, atom.index + 1);
      } else if (atom.kind === "fewItems") {
        const counter = this.counterOf(atom.from, atom.value);
        if (isDenied) counter.min = Math.max(counter.min, atom.limit + 1);
        else counter.max = Math.min(counter.max, atom.limit);
        this.tailStart = Math.max(this.tailStart, atom.from);
      }
    }
    this.picker = new ItemPicker(place, context);
  }

  private counterOf(from: number, value: Term): Counter {
    const known = this.counters.find((counter) => counter.from === from && counter.value === value);
    const counter = known ?? { from, value, min: 0, max: Number.POSITIVE_INFINITY };
    if (!known) this.counters.push(counter);
    return counter;
  }

  run(): SearchResult {
    const { sizes, counters } = this;
    if ([sizes, ...counters].some(({ min, max }) => min > max)) return NONE;
    if (sizes.min > this.context.style.largest.array) return TOO_LARGE;
    // A longer array has an item that nothing needs, apart from a repeated pair.
    const needed = counters.reduce((sum, { min }) => sum + min, this.tailStart + 2);
    const longest = Math.min(sizes.max, Math.max(sizes.min, needed));

    const pending: Draft[] = [{ length: 0, counts: counters.map(() => 0), uses: new Map() }];
    const seen = new Set<string>();
    for (let draft = pending.pop(); draft; draft = pending.pop()) {
      const { length, counts } = draft;
      const lacking = counters.findIndex(({ min }, index) => (counts[index] as number) < min);
      if (lacking < 0 && length >= sizes.min) {
        const result = this.picker.pick(goalsOf(draft), this.repetition);
        if (result.outcome === "found") return result;
        this.failure = bothFailed(this.failure, result);
        if (this.repetition !== "required") continue;
      }
      if (length >= longest) continue;
      const padding = lacking < 0 ? this.paddingAfter(draft) : undefined;
      if (padding) {
        if (sizes.min > SEARCH_LIMITS.repeatedItems) return TOO_MANY_ITEMS;
        pending.push({ ...draft, previous: draft, goal: padding, length: sizes.min });
        continue;
      }
      if (length >= SEARCH_LIMITS.members) return TOO_MANY_ITEMS;

      for (const kind of this.kindsAt(Math.min(length, this.tailStart))) {
        // The order of the tail does not matter, so what is lacking may as well come next.
        if (length >= this.tailStart && lacking >= 0 && !kind.counted[lacking]) continue;
        const next = this.extend(draft, kind);
        const key = next && this.keyOf(next);
        if (!next || !key || seen.has(key)) continue;
        seen.add(key);
        pending.push(next);
      }
    }
    return this.failure;
  }

  /** An item that can be repeated up to any length, so that a long array takes one step. */
  private paddingAfter({ length }: Draft): Term | undefined {
    if (this.repetition !== "allowed" || length < this.tailStart) return undefined;
    const isUncapped = ({ counted }: Kind): boolean =>
      this.counters.every(({ max }, index) => !counted[index] || max === Number.POSITIVE_INFINITY);
    return this.kindsAt(this.tailStart).findLast(isUncapped)?.goal;
  }

  private extend(draft: Draft, { goal, counted }: Kind): Draft | undefined {
    this.context.meter.spend(20 + 3 * (counted.length + draft.uses.size));
    const length = draft.length + 1;
    const counts: number[] = [];
    for (const [index, { min, max }] of this.counters.entries()) {
      const count = (draft.counts[index] as number) + (counted[index] ? 1 : 0);
      if (count > max || min - count > this.sizes.max - length) return undefined;
      counts.push(max === Number.POSITIVE_INFINITY ? Math.min(count, min) : count);
    }
    if (this.repetition === "allowed") return { ...draft, previous: draft, goal, length, counts };

    const used = draft.uses.get(goal) ?? 0;
    if (this.repetition === "forbidden") {
      const another = this.picker.supplyOf(goal, draft.length).at(used);
      if (another.outcome !== "found") {
        this.failure = bothFailed(this.failure, another);
        return undefined;
      }
    }
    const times = this.repetition === "required" ? Math.min(used + 1, 2) : used + 1;
    return { previous: draft, goal, length, counts, uses: new Map(draft.uses).set(goal, times) };
  }

  private keyOf({ length, counts, uses }: Draft): string {
    const used = Array.from(uses, ([goal, times]) => `${goal.id}×${times}`).sort();
    return `${length} ${counts.join()} ${used.join()}`;
  }

  /** The kinds of item that can stand at an index, the most useful last. */
  private kindsAt(index: number): Kind[] {
    const known = this.kinds.get(index);
    if (known) return known;
    const { terms } = this.context;
    const applying = this.counters.filter(({ from }) => from <= index);
    const barred = applying.filter(({ max }) => max === 0).map(({ value }) => terms.not(value));
    const goal = terms.and([...(this.byIndex.get(index) ?? []), ...barred]);

    let kinds: Kind[] = [{ goal, counted: [] }];
    for (const counter of this.counters) {
      const splits = counter.from <= index && counter.max > 0;
      kinds = kinds.flatMap((kind) => {
        if (!splits) return [{ ...kind, counted: [...kind.counted, false] }];
        const halves = (counter.min > 0 ? [false, true] : [true, false]).map((isCounted) => ({
          goal: terms.and([kind.goal, isCounted ? counter.value : terms.not(counter.value)]),
          counted: [...kind.counted, isCounted],
        }));
        return halves.filter((half) => this.isPossible(half, index));
      });
    }
    kinds = kinds.filter((kind) => this.isPossible(kind, index));
    this.kinds.set(index, kinds);
    return kinds;
  }

  private isPossible({ goal }: Kind, index: number): boolean {
    return this.context.solve(goal, this.place.item(index)).outcome !== "none";
  }
}

function goalsOf(draft: Draft): Term[] {
  const goals: Term[] = [];
  for (let at: Draft | undefined = draft; at?.goal; at = at.previous) {
    for (let index = at.previous?.length ?? 0; index < at.length; index++) goals.push(at.goal);
  }
  return goals.reverse();
}
