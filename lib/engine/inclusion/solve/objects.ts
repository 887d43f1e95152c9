import { addTo } from "../../json/buckets.ts";
import { type JsonObject, setOwn } from "../../json/value.ts";
import { holds } from "../formula/holds.ts";
import { atomOf, type Term } from "../formula/terms.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import type { Place } from "../realism/place.ts";
import { bothFailed, type Failure, found, NONE, TOO_LARGE, unknown } from "../results.ts";
import type { SearchResult } from "../types.ts";
import { type Attempt, type Sizes, type SolverContext, sizesOf } from "./context.ts";
import { Supply } from "./supply.ts";

/** A statement about keys that pass `keys`, and their values. */
type KeyRule = { literal: Term; keys: Term; value: Term };

/** The keys chosen so far, each with what its value must pass. */
type Members = ReadonlyMap<string, Term>;

/** Keys that no literal names and that every rule treats alike, so any one can stand for all. */
type Region = { key: string; keys: Term; goal: Term };

const TOO_MANY_KEYS = unknown("The only objects that would settle it are too large to build.");

export function solveObject(
  literals: readonly Term[],
  place: Place,
  context: SolverContext,
): Attempt {
  context.meter.spend(10 + literals.length);
  return new ObjectSearch(literals, place, context).run();
}

class ObjectSearch {
  private readonly sizes: Sizes;
  /** The literals about each key that is named. */
  private readonly named = new Map<string, Term[]>();
  private readonly required = new Set<string>();
  /** Every such key must have such a value. */
  private readonly rules: KeyRule[] = [];
  /** Some such key must have such a value. */
  private readonly demands: KeyRule[] = [];

  constructor(
    literals: readonly Term[],
    private readonly place: Place,
    private readonly context: SolverContext,
  ) {
    this.sizes = sizesOf(literals);
    for (const literal of literals) {
      const atom = atomOf(literal);
      if (atom.kind === "field") {
        addTo(this.named, atom.key, literal);
        if (atom !== literal) this.required.add(atom.key);
      } else if (atom.kind === "everyField") {
        const { keys, value } = atom;
        if (atom === literal) this.rules.push({ literal, keys, value });
        else this.demands.push({ literal, keys, value: context.terms.not(value) });
      }
    }
  }

  run(): Attempt {
    if (Math.max(this.sizes.min, this.required.size) > this.sizes.max) return NONE;
    if (this.sizes.min > this.context.style.largest.object) return TOO_LARGE;
    const members = new Map<string, Term>();
    // The latest choice is the likeliest to fail, and failing early saves building the rest.
    for (const key of [...this.required].reverse()) {
      const goal = this.goalOf(key);
      if (this.valueOf(key, goal).outcome === "none") {
        const rules = this.rulesFor(key).map(({ literal }) => literal);
        return { outcome: "none", conflict: [...(this.named.get(key) ?? []), ...rules] };
      }
      members.set(key, goal);
    }
    // Trying each demand alone first keeps a hopeless one from being retried for every other.
    const isHopeless = (demand: KeyRule): boolean =>
      this.meet([demand], members).outcome === "none";
    if (this.demands.length > 1 && this.demands.some(isHopeless)) return NONE;
    return this.meet(this.demands, members);
  }

  private rulesFor(key: string): KeyRule[] {
    return this.rules.filter(({ keys }) => holds(keys, key, this.context.meter));
  }

  private goalOf(key: string): Term {
    const { terms } = this.context;
    const goals = this.rulesFor(key).map(({ value }) => value);
    for (const literal of this.named.get(key) ?? []) {
      const atom = atomOf(literal);
      if (atom.kind === "field") goals.push(atom === literal ? atom.value : terms.not(atom.value));
    }
    return terms.and(goals.filter((goal) => goal !== terms.always));
  }

  private valueOf(key: string, goal: Term): SearchResult {
    return this.context.solve(goal, this.place.field(key));
  }

  /** Gives each demand a key: one already present, one that is named, or a new one. */
  private meet([demand, ...later]: readonly KeyRule[], members: Members): SearchResult {
    if (!demand) return this.complete(members);
    const { terms, meter } = this.context;
    const hasRoom = members.size < this.sizes.max;
    let failure: Failure = NONE;
    const isMetBy = (key: string, goal: Term): SearchResult => {
      const value = this.valueOf(key, goal);
      if (value.outcome === "none") return value;
      meter.spend(members.size);
      const result = this.meet(later, new Map(members).set(key, goal));
      if (result.outcome !== "found") failure = bothFailed(failure, result);
      return result;
    };

    for (const key of new Set([...members.keys(), ...(hasRoom ? this.named.keys() : [])])) {
      if (!holds(demand.keys, key, meter)) continue;
      const result = isMetBy(key, terms.and([members.get(key) ?? this.goalOf(key), demand.value]));
      if (result.outcome === "found") return result;
    }
    for (const region of hasRoom ? this.regionsFor(demand, members) : []) {
      if ("outcome" in region) return bothFailed(failure, region);
      const result = isMetBy(region.key, region.goal);
      if (result.outcome === "found") return result;
    }
    return failure;
  }

  /** Each region of new keys that can meet a demand, and then why there are no more. */
  private *regionsFor(
    demand: Omit<KeyRule, "literal">,
    members: Members,
  ): Generator<Region | Failure> {
    const { terms, meter } = this.context;
    const taken = terms.oneOfValues([...this.named.keys(), ...members.keys()]);
    const open = [terms.type("string"), demand.keys, terms.not(taken)];
    for (const { keys, value } of this.rules) {
      if (terms.and([value, demand.value]) === terms.never) open.push(terms.not(keys));
    }
    for (;;) {
      const next = this.context.solve(terms.and(open), this.place.keys());
      if (next.outcome !== "found") return yield next;
      const key = next.value as string;
      const rules = this.rulesFor(key);
      const goal = terms.and([...rules.map(({ value }) => value), demand.value]);
      if (this.valueOf(key, goal).outcome === "none") {
        open.push(terms.not(terms.and(this.rulesAgainst(demand.value, rules, key))));
        continue;
      }
      const sides = [...this.rules, ...this.demands].map(({ keys }) =>
        holds(keys, key, meter) ? keys : terms.not(keys),
      );
      yield { key, keys: terms.and([...open, ...sides]), goal };
      open.push(terms.not(terms.and(sides)));
    }
  }

  /** The keys of the rules that leave no value: of one alone, if one is enough. */
  private rulesAgainst(wanted: Term, rules: KeyRule[], key: string): Term[] {
    const isEnough = (goal: Term): boolean => this.valueOf(key, goal).outcome === "none";
    if (isEnough(wanted)) return [];
    const culprit = rules.find(({ value }) => isEnough(this.context.terms.and([value, wanted])));
    return (culprit ? [culprit] : rules).map(({ keys }) => keys);
  }

  private complete(chosen: Members): SearchResult {
    const filled = chosen.size < this.sizes.min ? this.fill(chosen) : found(chosen);
    if (filled.outcome !== "found") return filled;
    const object: JsonObject = {};
    for (const key of this.place.inDeclaredOrder([...filled.value.keys()])) {
      const member = this.valueOf(key, filled.value.get(key) as Term);
      if (member.outcome !== "found") return member;
      setOwn(object, key, member.value);
    }
    return found(object);
  }

  /** Adds keys up to the minimum. No key limits another, so any that have a value will do. */
  private fill(chosen: Members): SearchResult<Members> {
    const { always } = this.context.terms;
    const members = new Map(chosen);
    let failure: Failure = NONE;
    const isFullWith = (key: string, goal: Term): boolean => {
      const value = this.valueOf(key, goal);
      if (value.outcome === "found") members.set(key, goal);
      else failure = bothFailed(failure, value);
      return members.size >= this.sizes.min;
    };

    for (const key of this.named.keys()) {
      if (!members.has(key) && isFullWith(key, this.goalOf(key))) return found(members);
    }
    for (const region of this.regionsFor({ keys: always, value: always }, chosen)) {
      if ("outcome" in region) return bothFailed(failure, region);
      const supply = new Supply(region.keys, this.place.keys(), this.context);
      for (let index = 0; ; index++) {
        if (index >= SEARCH_LIMITS.members) return TOO_MANY_KEYS;
        const key = supply.at(index);
        if (key.outcome !== "found") {
          failure = bothFailed(failure, key);
          break;
        }
        if (isFullWith(key.value as string, region.goal)) return found(members);
      }
    }
    return failure;
  }
}
