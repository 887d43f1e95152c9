import type { JsonValue } from "../../json/value.ts";
import { identityOf } from "../../validate/equality.ts";
import type { Term } from "../formula/terms.ts";
import type { Place } from "../realism/place.ts";
import { bothFailed, type Failure, found, NONE } from "../results.ts";
import type { SearchResult } from "../types.ts";
import type { SolverContext } from "./context.ts";
import { Supply } from "./supply.ts";

/** Whether two items of an array may be equal. */
export type Repetition = "allowed" | "forbidden" | "required";

/** Items this early may each borrow from an example. Later ones just repeat. */
const VARIED_ITEMS = 8;

/** Turns the goal of each position of an array into its items. */
export class ItemPicker {
  private readonly supplies = new Map<Term, Supply>();

  constructor(
    private readonly place: Place,
    private readonly context: SolverContext,
  ) {}

  supplyOf(goal: Term, index: number): Supply {
    const supply =
      this.supplies.get(goal) ?? new Supply(goal, this.place.item(index), this.context);
    this.supplies.set(goal, supply);
    return supply;
  }

  pick(goals: readonly Term[], repetition: Repetition): SearchResult {
    if (repetition === "forbidden") return this.pickDistinct(goals);
    return repetition === "required" ? this.pickWithRepeat(goals) : this.pickAny(goals);
  }

  private pickAny(goals: readonly Term[]): SearchResult<JsonValue[]> {
    const items: JsonValue[] = [];
    this.context.meter.spend(goals.length);
    for (const [index, goal] of goals.entries()) {
      if (index >= VARIED_ITEMS && goal === goals[index - 1]) {
        items.push(items[index - 1] as JsonValue);
        continue;
      }
      const item = this.context.solve(goal, this.place.item(index));
      if (item.outcome !== "found") return item;
      items.push(item.value);
    }
    return found(items);
  }

  private pickWithRepeat(goals: readonly Term[]): SearchResult {
    let failure: Failure = NONE;
    const firstIndexes = new Map<Term, number>();
    for (const [second, goal] of goals.entries()) {
      for (const [earlier, first] of firstIndexes) {
        const both = this.context.terms.and([earlier, goal]);
        const shared = this.context.solve(both, this.place.item(first));
        if (shared.outcome !== "found") {
          failure = bothFailed(failure, shared);
          continue;
        }
        const items = this.pickAny(goals);
        if (items.outcome !== "found") return items;
        return found(items.value.with(first, shared.value).with(second, shared.value));
      }
      if (!firstIndexes.has(goal)) firstIndexes.set(goal, second);
    }
    return failure;
  }

  /** A matching of positions to values: a position that finds none free moves another aside. */
  private pickDistinct(goals: readonly Term[]): SearchResult {
    const items: JsonValue[] = [];
    const holders = new Map<string, number>();
    /** For each goal, how many of its first values are known to be held. */
    const heldCounts = new Map<Term, number>();
    let failure: Failure = NONE;

    const assign = (position: number, disturbed: Set<string>): boolean => {
      const goal = goals[position] as Term;
      const supply = this.supplyOf(goal, position);
      const takeFrom = (start: number, mayTake: (spelling: string) => boolean): boolean => {
        for (let index = start; ; index++) {
          this.context.meter.spend(6);
          const candidate = supply.at(index);
          if (candidate.outcome !== "found") {
            failure = bothFailed(failure, candidate);
            return false;
          }
          const spelling = identityOf(candidate.value, this.context.meter);
          heldCounts.set(goal, Math.max(index + 1, heldCounts.get(goal) ?? 0));
          if (!mayTake(spelling)) continue;
          holders.set(spelling, position);
          items[position] = candidate.value;
          return true;
        }
      };
      const canBeFreed = (spelling: string): boolean =>
        !disturbed.has(spelling) &&
        assign(holders.get(spelling) as number, disturbed.add(spelling));
      return (
        takeFrom(heldCounts.get(goal) ?? 0, (spelling) => !holders.has(spelling)) ||
        takeFrom(0, canBeFreed)
      );
    };
    return goals.every((_, position) => assign(position, new Set())) ? found(items) : failure;
  }
}
