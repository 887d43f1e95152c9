import type { JsonValue } from "../../json/value.ts";
import { holds } from "../formula/holds.ts";
import { atomOf, type Term, type TermOf } from "../formula/terms.ts";
import { bothFailed, type Failure, NONE } from "../results.ts";
import type { SearchResult } from "../types.ts";
import type { Attempt, SolverContext } from "./context.ts";

/** The choices that a fact or a failure depends on, one bit for each level of the search. */
type Causes = bigint;

type Outcome = { result: SearchResult; causes: Causes };

/** `¬(a ∧ b)`, which leaves a choice between `¬a` and `¬b`. */
type Clause = TermOf<"not"> & { member: TermOf<"and"> };

/** A clause that nothing settles yet, and why its other options are gone. */
type Choice = { clause: Clause; options: Term[]; causes: Causes };

/**
 * Solves a Boolean combination of atoms without expanding it. It finds a value for the literals
 * that are certain, and makes a choice only for a clause that this value breaks. On a conflict it
 * goes back to the last choice that played a part, so independent rules do not multiply.
 */
export function solveByBranching(
  formula: Term,
  solveLiterals: (literals: readonly Term[]) => Attempt,
  context: SolverContext,
): SearchResult {
  return new Branching(solveLiterals, context).assume(formula, 0n, 1n).result;
}

function isClause(term: Term): term is Clause {
  return term.kind === "not" && term.member.kind === "and";
}

class Branching {
  private readonly facts = new Map<Term, Causes>();
  private readonly trail: Term[] = [];
  private readonly literals: Term[] = [];
  private readonly clauses: Clause[] = [];
  /** Options that fail whatever else is chosen. */
  private readonly hopeless = new Set<Term>();

  constructor(
    private readonly solveLiterals: (literals: readonly Term[]) => Attempt,
    private readonly context: SolverContext,
  ) {}

  /** Searches on with one more fact, then forgets it. `level` is the bit of the next choice. */
  assume(term: Term, causes: Causes, level: Causes): Outcome {
    const mark = this.trail.length;
    const conflict = this.add(term, causes);
    const outcome =
      conflict === undefined ? this.search(level) : { result: NONE, causes: conflict };
    while (this.trail.length > mark) {
      const fact = this.trail.pop() as Term;
      this.facts.delete(fact);
      if (isClause(fact)) this.clauses.pop();
      else if (fact.kind !== "and") this.literals.pop();
    }
    return outcome;
  }

  /** Returns the causes of the contradiction, if the fact makes one. */
  private add(term: Term, causes: Causes): Causes | undefined {
    this.context.meter.spend(1);
    if (this.facts.has(term)) return undefined;
    const opposed = term.negation && this.facts.get(term.negation);
    if (opposed !== undefined) return opposed | causes;
    this.facts.set(term, causes);
    this.trail.push(term);
    if (isClause(term)) {
      this.clauses.push(term);
    } else if (term.kind !== "and") {
      this.literals.push(term);
    } else {
      for (const member of term.members) {
        const conflict = this.add(member, causes);
        if (conflict !== undefined) return conflict;
      }
    }
    return undefined;
  }

  private search(level: Causes): Outcome {
    const choices = this.propagate();
    if (!Array.isArray(choices)) return { result: NONE, causes: choices };
    const attempt = this.solveLiterals(this.literals);
    if (attempt.outcome === "none") {
      return { result: NONE, causes: this.blame(attempt.conflict ?? this.literals, level >> 1n) };
    }
    const value = attempt.outcome === "found" ? attempt.value : undefined;
    const choice = this.narrowestBroken(choices, value);
    return choice ? this.choose(choice, level) : { result: attempt, causes: level - 1n };
  }

  /** Takes each option that is the last of its clause. Returns what is open, or a conflict. */
  private propagate(): Choice[] | Causes {
    for (;;) {
      const known = this.trail.length;
      const choices: Choice[] = [];
      for (const clause of this.clauses) {
        const choice = this.choiceOf(clause);
        if (!choice) continue;
        const [first, second] = choice.options;
        if (!first) return choice.causes;
        const conflict = second ? undefined : this.add(first, choice.causes);
        if (conflict !== undefined) return conflict;
        if (second) choices.push(choice);
      }
      if (this.trail.length === known) return choices;
    }
  }

  private choiceOf(clause: Clause): Choice | undefined {
    const options: Term[] = [];
    let causes = this.facts.get(clause) as Causes;
    for (const member of clause.member.members) {
      this.context.meter.spend(1);
      const option = this.context.terms.not(member);
      if (this.facts.has(option)) return undefined;
      const refutation = this.refutationOf(option);
      if (refutation === undefined) options.push(option);
      else if (refutation !== 0n) causes |= refutation;
    }
    return { clause, options, causes };
  }

  private refutationOf(option: Term): Causes | undefined {
    if (this.hopeless.has(option)) return 0n;
    const direct = option.negation && this.facts.get(option.negation);
    if (direct !== undefined || option.kind !== "and") return direct;
    this.context.meter.spend(option.members.length >> 2);
    for (const { negation } of option.members) {
      const causes = negation && this.facts.get(negation);
      if (causes !== undefined) return causes;
    }
    return undefined;
  }

  private narrowestBroken(choices: Choice[], value: JsonValue | undefined): Choice | undefined {
    let narrowest: Choice | undefined;
    for (const choice of choices) {
      if (narrowest && narrowest.options.length <= choice.options.length) continue;
      if (value !== undefined && holds(choice.clause, value, this.context.meter)) continue;
      narrowest = choice;
    }
    return narrowest;
  }

  private choose({ options, causes: given }: Choice, level: Causes): Outcome {
    let failure: Failure = NONE;
    let causes = given;
    // Shallow options come first, because they make small witnesses.
    for (const option of options.sort((left, right) => left.depth - right.depth)) {
      const outcome = this.assume(option, level, level << 1n);
      const { result } = outcome;
      if (result.outcome === "found") return outcome;
      const isProved = result.outcome === "none";
      if (isProved && (outcome.causes & level) === 0n) return outcome;

      const otherCauses = outcome.causes & ~level;
      causes |= otherCauses;
      failure = bothFailed(failure, result);
      if (isProved && otherCauses === 0n) this.hopeless.add(option);
      // What was proved of a field spares the next options from going over it again.
      if (isProved && atomOf(option).kind === "field") {
        const conflict = this.add(this.context.terms.not(option), otherCauses);
        if (conflict !== undefined) return { result: NONE, causes: conflict };
      }
    }
    return { result: failure, causes };
  }

  /** The choices behind a conflict, without those earlier ones that it turns out not to need. */
  private blame(conflict: readonly Term[], latest: Causes): Causes {
    let blamed = conflict;
    const isNeedless = (choices: Causes): boolean => {
      const rest = blamed.filter((literal) => (this.causesOf([literal]) & choices) === 0n);
      if (rest.length === blamed.length) return true;
      const attempt = this.solveLiterals(rest);
      if (attempt.outcome === "none") blamed = attempt.conflict ?? rest;
      return attempt.outcome === "none";
    };
    const earlier = this.causesOf(blamed) & ~latest;
    const isSingle = (earlier & (earlier - 1n)) === 0n;
    if (earlier !== 0n && !isNeedless(earlier) && !isSingle) {
      for (let level = latest >> 1n; level > 0n; level >>= 1n) {
        if ((earlier & level) !== 0n) isNeedless(level);
      }
    }
    return this.causesOf(blamed);
  }

  private causesOf(literals: readonly Term[]): Causes {
    this.context.meter.spend(literals.length);
    return literals.reduce((causes, literal) => causes | (this.facts.get(literal) ?? 0n), 0n);
  }
}
