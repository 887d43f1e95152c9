import { isJsonObject, type JsonType, type JsonValue } from "../../json/value.ts";
import { multipleTestOf } from "../../schema/decimal.ts";
import type { Format } from "../../schema/formats.ts";
import type { Meter } from "../../schema/meter.ts";
import type { Pattern } from "../../schema/pattern.ts";

export type Scalar = null | boolean | number | string;
export type SizedType = "string" | "array" | "object";

/**
 * A condition on a JSON value. As in JSON Schema, a term that is `on` one type holds for every
 * value of another. Its negation therefore holds only for values of that type.
 */
type Shape =
  | { kind: "and"; members: readonly Term[] }
  | { kind: "not"; member: Term }
  | { kind: "exactlyOne"; members: readonly Term[] }
  /** Closes a cycle. The target is set once it has been built. */
  | { kind: "recursion"; target: Term }
  | { kind: "type"; type: JsonType }
  | { kind: "values"; values: ReadonlySet<Scalar> }
  | { kind: "minimum" | "maximum"; on: "number"; limit: number; isExclusive: boolean }
  | { kind: "multipleOf"; on: "number"; divisor: number; test: (value: number) => boolean }
  | { kind: "minSize" | "maxSize"; on: SizedType; limit: number }
  | { kind: "pattern"; on: "string"; pattern: Pattern }
  | { kind: "format"; on: "string"; format: Format }
  /** If the key is present, its value passes. */
  | { kind: "field"; on: "object"; key: string; value: Term }
  /** Each key that passes `keys` has a value that passes. */
  | { kind: "everyField"; on: "object"; keys: Term; value: Term }
  /** If the array reaches the index, the item there passes. */
  | { kind: "item"; on: "array"; index: number; value: Term }
  /** At most `limit` of the items from an index on pass. */
  | { kind: "fewItems"; on: "array"; from: number; value: Term; limit: number }
  | { kind: "unique"; on: "array" };

interface Identity {
  id: number;
  /** How many levels into a value the term looks. */
  depth: number;
  negation: Term | undefined;
  /** The last value that the term was tried on, and whether it held. */
  lastValue: JsonValue | undefined;
  lastVerdict: boolean;
}

export type Term = Identity & Shape;
export type TermOf<Kind extends Term["kind"]> = Term & { kind: Kind };

/** Deeper than any finite term that is likely to stand beside it. */
const RECURSIVE_DEPTH = 100;

/** A literal is an atom or its negation. */
export function atomOf(literal: Term): Term {
  return literal.kind === "not" ? literal.member : literal;
}

export function conjunctsOf(term: Term): readonly Term[] {
  return term.kind === "and" ? term.members : [term];
}

/**
 * Makes terms so that equal ones are the same object, whichever schema they came from. That is
 * what lets `a ∧ ¬b` cancel everything that an edit left alone, without looking inside it.
 */
export class Terms {
  private readonly byKey = new Map<string, Term>();
  private nextId = 0;
  readonly always: Term = this.create({ kind: "and", members: [] }, 0);
  readonly never: Term = this.not(this.always);

  constructor(readonly meter: Meter) {}

  not(term: Term): Term {
    if (!term.negation) {
      term.negation = this.create({ kind: "not", member: term }, term.depth);
      term.negation.negation = term;
    }
    return term.negation;
  }

  and(parts: readonly Term[]): Term {
    if (parts.length <= 1) return parts[0] ?? this.always;
    const members = new Set<Term>();
    for (const part of parts) {
      for (const member of conjunctsOf(part)) members.add(member);
    }
    this.meter.spend(4 + members.size);
    for (const member of members) {
      if (member.kind !== "not") continue;
      if (conjunctsOf(member.member).every((denied) => members.has(denied))) return this.never;
    }
    const list = [...members];
    if (list.length <= 1) return list[0] ?? this.always;
    return this.intern(`and ${idsOf(list)}`, { kind: "and", members: list }, deepest(list));
  }

  or(parts: readonly Term[]): Term {
    return this.not(this.and(parts.map((part) => this.not(part))));
  }

  implies(condition: Term, consequence: Term): Term {
    return this.or([this.not(condition), consequence]);
  }

  exactlyOne(members: readonly Term[]): Term {
    if (members.length <= 1) return members[0] ?? this.never;
    return this.intern(`one ${idsOf(members)}`, { kind: "exactlyOne", members }, deepest(members));
  }

  recursion(): TermOf<"recursion"> {
    const shape: Shape = { kind: "recursion", target: this.never };
    return this.create(shape, RECURSIVE_DEPTH) as TermOf<"recursion">;
  }

  type(type: JsonType): Term {
    return this.intern(type, { kind: "type", type });
  }

  /** Equal to one of the values. Arrays and objects are spelt out member by member. */
  oneOfValues(values: readonly JsonValue[]): Term {
    const scalars = new Set<Scalar>();
    const options: Term[] = [];
    for (const value of values) {
      if (typeof value !== "object" || value === null) scalars.add(value);
      else options.push(this.equalTo(value));
    }
    if (scalars.size > 0) {
      this.meter.spend(scalars.size);
      const spelt = Array.from(scalars, (value) => JSON.stringify(value)).sort();
      options.unshift(this.intern(`values ${spelt.join()}`, { kind: "values", values: scalars }));
    }
    return options.length === 1 ? (options[0] as Term) : this.or(options);
  }

  private equalTo(value: JsonValue[] | { [key: string]: JsonValue }): Term {
    if (isJsonObject(value)) {
      const fields = Object.entries(value).map(([key, member]) =>
        this.not(this.field(key, this.not(this.oneOfValues([member])))),
      );
      return this.and([this.type("object"), this.maxSize("object", fields.length), ...fields]);
    }
    const items = value.map((member, index) =>
      this.not(this.item(index, this.not(this.oneOfValues([member])))),
    );
    return this.and([this.type("array"), this.maxSize("array", items.length), ...items]);
  }

  bound(kind: "minimum" | "maximum", limit: number, isExclusive: boolean): Term {
    const key = `${kind} ${limit} ${isExclusive}`;
    return this.intern(key, { kind, on: "number", limit, isExclusive });
  }

  multipleOf(divisor: number): Term {
    const key = `multipleOf ${divisor}`;
    return (
      this.byKey.get(key) ??
      this.intern(key, { kind: "multipleOf", on: "number", divisor, test: multipleTestOf(divisor) })
    );
  }

  minSize(on: SizedType, limit: number): Term {
    if (limit <= 0) return this.always;
    return this.intern(`minSize ${on} ${limit}`, { kind: "minSize", on, limit });
  }

  maxSize(on: SizedType, limit: number): Term {
    return this.intern(`maxSize ${on} ${limit}`, { kind: "maxSize", on, limit });
  }

  pattern(pattern: Pattern): Term {
    return this.intern(`pattern ${pattern.source}`, { kind: "pattern", on: "string", pattern });
  }

  format(format: Format): Term {
    return this.intern(`format ${format.name}`, { kind: "format", on: "string", format });
  }

  field(key: string, value: Term): Term {
    if (value === this.always) return value;
    const shape: Shape = { kind: "field", on: "object", key, value };
    return this.intern(`field ${value.id} ${key}`, shape, value.depth + 1);
  }

  /** An object that has the key. */
  hasField(key: string): Term {
    return this.not(this.field(key, this.never));
  }

  everyField(keys: Term, value: Term): Term {
    if (value === this.always || keys === this.never) return this.always;
    const shape: Shape = { kind: "everyField", on: "object", keys, value };
    return this.intern(`everyField ${keys.id} ${value.id}`, shape, value.depth + 1);
  }

  item(index: number, value: Term): Term {
    if (value === this.always) return value;
    const shape: Shape = { kind: "item", on: "array", index, value };
    return this.intern(`item ${index} ${value.id}`, shape, value.depth + 1);
  }

  fewItems(from: number, value: Term, limit: number): Term {
    if (value === this.never || limit === Number.POSITIVE_INFINITY) return this.always;
    if (value === this.always) return this.maxSize("array", from + limit);
    const shape: Shape = { kind: "fewItems", on: "array", from, value, limit };
    return this.intern(`fewItems ${from} ${value.id} ${limit}`, shape, value.depth + 1);
  }

  unique(): Term {
    return this.intern("unique", { kind: "unique", on: "array" }, 1);
  }

  private intern(key: string, shape: Shape, depth = 0): Term {
    const known = this.byKey.get(key);
    if (known) return known;
    this.meter.spend(4);
    const term = this.create(shape, depth);
    this.byKey.set(key, term);
    return term;
  }

  private create(shape: Shape, depth: number): Term {
    const term = shape as Term;
    term.id = this.nextId++;
    term.depth = depth;
    term.negation = undefined;
    term.lastValue = undefined;
    term.lastVerdict = false;
    return term;
  }
}

function idsOf(terms: readonly Term[]): string {
  return terms
    .map(({ id }) => id)
    .sort((left, right) => left - right)
    .join();
}

function deepest(terms: readonly Term[]): number {
  return terms.reduce((depth, term) => Math.max(depth, term.depth), 0);
}
