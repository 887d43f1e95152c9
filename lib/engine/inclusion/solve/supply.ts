import { isJsonObject, type JsonValue } from "../../json/value.ts";
import { identityOf } from "../../validate/equality.ts";
import { holds } from "../formula/holds.ts";
import type { Term } from "../formula/terms.ts";
import type { Place } from "../realism/place.ts";
import { type Failure, found } from "../results.ts";
import type { SearchResult } from "../types.ts";
import type { SolverContext } from "./context.ts";

/** Distinct values that pass a goal, found as they are asked for. Running out is a proof. */
export class Supply {
  private readonly values: JsonValue[] = [];
  private readonly spellings = new Set<string>();
  /** The first value, and the latest that had to be solved for. */
  private seeds: JsonValue[] = [];
  private end: Failure | undefined;

  constructor(
    private readonly goal: Term,
    private readonly place: Place,
    private readonly context: SolverContext,
  ) {}

  at(index: number): SearchResult {
    while (this.values.length <= index) {
      if (this.end) return this.end;
      const next = this.vary() ?? this.solveForAnother();
      if (next.outcome === "found") {
        this.values.push(next.value);
        this.spellings.add(identityOf(next.value, this.context.meter));
      } else {
        this.end = next;
      }
    }
    return found(this.values[index] as JsonValue);
  }

  /** Solving costs more with each value to avoid, so small changes to a known one come first. */
  private vary(): SearchResult | undefined {
    const { meter } = this.context;
    for (const seed of this.seeds) {
      for (const value of variationsOf(seed, this.values.length)) {
        meter.spend(20);
        if (holds(this.goal, value, meter) && !this.spellings.has(identityOf(value, meter))) {
          return found(value);
        }
      }
    }
    return undefined;
  }

  private solveForAnother(): SearchResult {
    const { terms } = this.context;
    const another = terms.and([this.goal, terms.not(terms.oneOfValues(this.values))]);
    const result = this.context.solve(another, this.place);
    if (result.outcome === "found") this.seeds = [...this.seeds.slice(0, 1), result.value];
    return result;
  }
}

function* variationsOf(value: JsonValue, count: number): Generator<JsonValue> {
  if (typeof value === "number") {
    yield* [value + count, value - count, value * (count + 1)].filter(Number.isFinite);
  } else if (typeof value === "string") {
    const digits = String(count + 1);
    const letters = count.toString(26).replace(/./g, (digit) => letterOf(digit));
    yield* [value + digits, value.replace("@", `${digits}@`)];
    for (const mark of [digits, letters, letters.toUpperCase()]) {
      yield value.slice(0, -mark.length).toWellFormed() + mark;
      yield mark + value.slice(mark.length).toWellFormed();
    }
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      for (const varied of variationsOf(item, count)) yield value.with(index, varied);
    }
  } else if (isJsonObject(value)) {
    for (const [key, member] of Object.entries(value)) {
      for (const varied of variationsOf(member, count)) yield { ...value, [key]: varied };
    }
  }
}

function letterOf(base26Digit: string): string {
  return (Number.parseInt(base26Digit, 26) + 10).toString(36);
}
