import { holds } from "../formula/holds.ts";
import { atomOf, conjunctsOf, type Scalar, type Term, type TermOf } from "../formula/terms.ts";
import type { SolverContext } from "./context.ts";

/** The choices that a fact or a failure depends on, one bit for each level of the search. */
export type Causes = bigint;

/** `¬(a ∧ b)`, which leaves a choice between `¬a` and `¬b`. */
export type Clause = TermOf<"not"> & { member: TermOf<"and"> };

const NO_VALUES: ReadonlySet<Scalar> = new Set();
/** Trying a longer enum against every option would cost more than it saves. */
const MOST_TAGS = 4;

export function isClause(term: Term): term is Clause {
  return term.kind === "not" && term.member.kind === "and";
}

/** The terms that hold on the current path of a search, each with the choices behind it. */
export class Facts {
  readonly literals: Term[] = [];
  readonly clauses: Clause[] = [];
  private readonly causes = new Map<Term, Causes>();
  private readonly trail: Term[] = [];
  /** The literals about one key or one index. */
  private readonly byMember = new Map<string | number, Term[]>();
  /** The literals that every key, or every item, must obey. */
  private readonly blanketRules: Term[] = [];

  private readonly satisfied = new Set<Clause>();
  /** With how many facts there were at the time. */
  private readonly satisfiedInOrder: { clause: Clause; size: number }[] = [];

  constructor(private readonly context: SolverContext) {}

  get size(): number {
    return this.trail.length;
  }

  /** Whether one of a clause's options plainly holds already. */
  isSatisfied(clause: Clause): boolean {
    const { meter } = this.context;
    meter.spend(1);
    if (this.satisfied.has(clause)) return true;
    for (const member of clause.member.members) {
      meter.spend(1);
      const isFalse =
        (member.negation && this.causes.has(member.negation)) ||
        this.refutationByKey(member) !== undefined;
      if (!isFalse) continue;
      this.satisfied.add(clause);
      this.satisfiedInOrder.push({ clause, size: this.size });
      return true;
    }
    return false;
  }

  causesOf(terms: readonly Term[]): Causes {
    this.context.meter.spend(terms.length);
    return terms.reduce((causes, term) => causes | (this.causes.get(term) ?? 0n), 0n);
  }

  /** Returns the causes of the contradiction, if the fact makes one. */
  add(term: Term, causes: Causes): Causes | undefined {
    this.context.meter.spend(2);
    if (this.causes.has(term)) return undefined;
    const opposed = term.negation && this.causes.get(term.negation);
    if (opposed !== undefined) return opposed | causes;
    this.causes.set(term, causes);
    this.trail.push(term);
    for (const list of this.listsOf(term)) list.push(term);
    for (const member of term.kind === "and" ? term.members : []) {
      const conflict = this.add(member, causes);
      if (conflict !== undefined) return conflict;
    }
    return undefined;
  }

  /** Forgets the latest facts, down to an earlier size. */
  shrinkTo(size: number): void {
    while (this.trail.length > size) {
      const fact = this.trail.pop() as Term;
      this.causes.delete(fact);
      for (const list of this.listsOf(fact)) list.pop();
    }
    while ((this.satisfiedInOrder.at(-1)?.size ?? 0) > size) {
      this.satisfied.delete(this.satisfiedInOrder.pop()?.clause as Clause);
    }
  }

  private listsOf(term: Term): Term[][] {
    if (term.kind === "and") return [];
    if (isClause(term)) return [this.clauses];
    const member = memberOf(term);
    if (member === undefined) {
      const isBlanket =
        term.kind === "everyField" || (term.kind === "fewItems" && term.limit === 0);
      return isBlanket ? [this.literals, this.blanketRules] : [this.literals];
    }
    if (!this.byMember.has(member)) this.byMember.set(member, []);
    return [this.literals, this.byMember.get(member) as Term[]];
  }

  /** The literals about the same keys or items as the given ones. */
  neighboursOf(literals: readonly Term[]): Term[] {
    const members = [...new Set(literals.map(memberOf))].filter((member) => member !== undefined);
    if (members.length === 0) return [];
    return [...members.flatMap((member) => this.byMember.get(member) ?? []), ...this.blanketRules];
  }

  /** Why a term cannot hold, where that is plain without solving anything. */
  refutationOf(term: Term): Causes | undefined {
    const opposed = term.negation && this.causes.get(term.negation);
    if (opposed !== undefined) return opposed;
    if (term.kind !== "and") return this.refutationByKey(term);
    for (const member of term.members) {
      this.context.meter.spend(1);
      const causes = this.refutationOf(member);
      if (causes !== undefined) return causes;
    }
    return undefined;
  }

  /** A tag that is known, or a key that is ruled out, settles all that is said about that key. */
  private refutationByKey(literal: Term): Causes | undefined {
    const atom = atomOf(literal);
    if (atom.kind !== "field") return undefined;
    const { meter, terms } = this.context;
    const isDenied = atom !== literal;
    const about = this.byMember.get(atom.key) ?? [];
    const presence = isDenied ? literal : about.find(({ kind }) => kind === "not");
    if (!presence) return undefined;

    meter.spend(about.length);
    for (const fact of about) {
      const tags = fact.kind === "field" ? this.tagsOf(fact.value) : undefined;
      if (tags && [...tags].every((tag) => holds(atom.value, tag, meter) === isDenied)) {
        return this.causesOf([fact, presence]);
      }
    }
    const closure = this.blanketRules.find(
      (rule) =>
        rule.kind === "everyField" &&
        rule.value === terms.never &&
        holds(rule.keys, atom.key, meter),
    );
    return closure && this.causesOf([closure, presence]);
  }

  private tagsOf(value: Term): ReadonlySet<Scalar> | undefined {
    if (value === this.context.terms.never) return NO_VALUES;
    const values = conjunctsOf(value).find((part) => part.kind === "values")?.values;
    return values && values.size <= MOST_TAGS ? values : undefined;
  }
}

function memberOf(literal: Term): string | number | undefined {
  const atom = atomOf(literal);
  if (atom.kind === "field") return atom.key;
  return atom.kind === "item" ? atom.index : undefined;
}
