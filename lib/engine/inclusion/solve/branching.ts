import type { JsonValue } from "../../json/value.ts";
import { holds } from "../formula/holds.ts";
import { atomOf, conjunctsOf, type Term } from "../formula/terms.ts";
import { bothFailed, type Failure, NONE } from "../results.ts";
import type { SearchResult } from "../types.ts";
import type { Attempt, SolverContext } from "./context.ts";
import { type Causes, type Clause, Facts, isClause } from "./facts.ts";

type Outcome = { result: SearchResult; causes: Causes };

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

class Branching {
  private readonly facts: Facts;
  /** Options that fail whatever else is chosen. */
  private readonly hopeless = new Set<Term>();
  /** How often every option of a clause has failed. */
  private readonly deadEnds = new Map<Clause, number>();

  constructor(
    private readonly solveLiterals: (literals: readonly Term[]) => Attempt,
    private readonly context: SolverContext,
  ) {
    this.facts = new Facts(context);
  }

  /** Searches on with one more fact, then forgets it. `level` is the bit of the next choice. */
  assume(term: Term, causes: Causes, level: Causes): Outcome {
    const mark = this.facts.size;
    const conflict = this.facts.add(term, causes);
    const outcome =
      conflict === undefined ? this.search(level) : { result: NONE, causes: conflict };
    this.facts.shrinkTo(mark);
    return outcome;
  }

  private search(level: Causes): Outcome {
    const choices = this.propagate();
    if (!Array.isArray(choices)) return { result: NONE, causes: choices };
    const { literals } = this.facts;
    const attempt = this.solveLiterals(literals);
    if (attempt.outcome === "none") {
      return { result: NONE, causes: this.blame(attempt.conflict ?? literals, level >> 1n) };
    }
    const value = attempt.outcome === "found" ? attempt.value : undefined;
    const choice = this.mostPressing(choices, value);
    return choice ? this.choose(choice, level) : { result: attempt, causes: level - 1n };
  }

  /** Takes each option that is the last of its clause. Returns what is open, or a conflict. */
  private propagate(): Choice[] | Causes {
    for (;;) {
      const known = this.facts.size;
      const choices: Choice[] = [];
      for (const clause of this.facts.clauses) {
        const choice = this.choiceOf(clause);
        if (!choice) continue;
        const [first, second] = choice.options;
        if (!first) {
          this.noteDeadEnd(clause);
          return choice.causes;
        }
        const conflict = second ? undefined : this.facts.add(first, choice.causes);
        if (conflict !== undefined) return conflict;
        if (second) choices.push(choice);
      }
      if (this.facts.size === known) return choices;
    }
  }

  private choiceOf(clause: Clause): Choice | undefined {
    if (this.facts.isSatisfied(clause)) return undefined;

    const options: Term[] = [];
    let causes = this.facts.causesOf([clause]);
    for (const member of clause.member.members) {
      const option = this.context.terms.not(member);
      const refutation = this.hopeless.has(option) ? 0n : this.facts.refutationOf(option);
      if (refutation === undefined) options.push(option);
      else if (refutation !== 0n) causes |= refutation;
    }
    return { clause, options, causes };
  }

  /**
   * Nothing, if the value breaks no clause. Otherwise the clause that has been a dead end most
   * often, so that it is not retried under every setting of the others. Failing that, the widest
   * broken one, which tends to list the ways to fail a schema or the branches to pass one by.
   */
  private mostPressing(choices: Choice[], value: JsonValue | undefined): Choice | undefined {
    const deadEndsOf = ({ clause }: Choice): number => this.deadEnds.get(clause) ?? 0;
    choices.sort((a, b) => deadEndsOf(b) - deadEndsOf(a) || b.options.length - a.options.length);
    const broken = choices.find(
      ({ clause }) => value === undefined || !holds(clause, value, this.context.meter),
    );
    const [first] = choices;
    return broken && first && deadEndsOf(first) > 0 ? first : broken;
  }

  private noteDeadEnd(clause: Clause): void {
    this.deadEnds.set(clause, (this.deadEnds.get(clause) ?? 0) + 1);
  }

  private choose({ clause, options, causes: given }: Choice, level: Causes): Outcome {
    let failure: Failure = NONE;
    let causes = given;
    // Shallow options come first, because they make small witnesses.
    for (const option of options.sort((left, right) => left.depth - right.depth)) {
      const outcome = this.refuteNearby(option, level) ?? this.assume(option, level, level << 1n);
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
        const conflict = this.facts.add(this.context.terms.not(option), otherCauses);
        if (conflict !== undefined) return { result: NONE, causes: conflict };
      }
    }
    this.noteDeadEnd(clause);
    return { result: failure, causes };
  }

  /**
   * Most options fail on what is known of their own keys alone. Looking no further keeps a schema
   * with a thousand edited fields from being solved a thousand times.
   */
  private refuteNearby(option: Term, level: Causes): Outcome | undefined {
    const own = conjunctsOf(option).filter((part) => !isClause(part));
    const neighbours = this.facts.neighboursOf(own);
    if (neighbours.length === 0 || 2 * neighbours.length > this.facts.literals.length) {
      return undefined;
    }
    const attempt = this.solveLiterals([...neighbours, ...own]);
    if (attempt.outcome !== "none") return undefined;
    return { result: NONE, causes: level | this.facts.causesOf(attempt.conflict ?? neighbours) };
  }

  /** The choices behind a conflict, without those earlier ones that it turns out not to need. */
  private blame(conflict: readonly Term[], latest: Causes): Causes {
    const { facts } = this;
    let blamed = conflict;
    const isNeedless = (choices: Causes): boolean => {
      const rest = blamed.filter((literal) => (facts.causesOf([literal]) & choices) === 0n);
      if (rest.length === blamed.length) return true;
      const attempt = this.solveLiterals(rest);
      if (attempt.outcome === "none") blamed = attempt.conflict ?? rest;
      return attempt.outcome === "none";
    };
    const earlier = facts.causesOf(blamed) & ~latest;
    const isSingle = (earlier & (earlier - 1n)) === 0n;
    if (earlier !== 0n && !isNeedless(earlier) && !isSingle) {
      for (let level = latest >> 1n; level > 0n; level >>= 1n) {
        if ((earlier & level) !== 0n) isNeedless(level);
      }
    }
    return facts.causesOf(blamed);
  }
}
