import { type JsonType, jsonTypeOf } from "../../json/value.ts";
import type { Meter } from "../../schema/meter.ts";
import { overlappingPairs } from "./overlaps.ts";
import { conjunctsOf, type Scalar, type Term, type Terms } from "./terms.ts";

/**
 * What terms say about values of one type. The result holds only `and`, `not` and the atoms of
 * that type, so each type can be solved on its own.
 */
export class Projection {
  private readonly known = new Map<Term, Term>();

  constructor(
    private readonly type: JsonType,
    private readonly terms: Terms,
    private readonly meter: Meter,
  ) {}

  of(term: Term): Term {
    if ("on" in term) return term.on === this.type ? term : this.terms.always;
    if (term.kind === "type") return term.type === this.type ? this.terms.always : this.terms.never;
    if (term.kind === "not") return this.terms.not(this.of(term.member));
    if (term.kind === "recursion") return this.of(term.target);

    let projected = this.known.get(term);
    if (!projected) {
      if (term.kind === "values") projected = this.ofValues(term.values);
      else if (term.kind === "and") projected = this.ofAll(term.members);
      else projected = this.ofExactlyOne(term.members);
      this.known.set(term, projected);
    }
    return projected;
  }

  private ofValues(values: ReadonlySet<Scalar>): Term {
    return this.terms.oneOfValues([...values].filter((value) => jsonTypeOf(value) === this.type));
  }

  private ofAll(members: readonly Term[]): Term {
    const parts: Term[] = [];
    for (const member of members) {
      this.meter.spend(1);
      const part = this.of(member);
      if (part === this.terms.never) return part;
      if (part !== this.terms.always) parts.push(part);
    }
    return this.all(parts);
  }

  /** Joins exclusions into one, which also turns a union of constants into an enum. */
  private all(parts: readonly Term[]): Term {
    const excluded: Scalar[][] = [];
    const others: Term[] = [];
    for (const part of parts.flatMap(conjunctsOf)) {
      if (part.kind === "not" && part.member.kind === "values") {
        excluded.push([...part.member.values]);
      } else {
        others.push(part);
      }
    }
    if (excluded.length <= 1) return this.terms.and(parts);
    return this.terms.and([...others, this.terms.not(this.terms.oneOfValues(excluded.flat()))]);
  }

  private ofExactlyOne(members: readonly Term[]): Term {
    const { terms } = this;
    const branches = members.map((member) => this.of(member)).filter((it) => it !== terms.never);
    const atLeastOne = terms.not(this.all(branches.map((branch) => terms.not(branch))));
    const notBoth = overlappingPairs(branches, terms, this.meter).map((pair) =>
      terms.not(terms.and(pair)),
    );
    return terms.and([atLeastOne, ...notBoth]);
  }
}
