import { type AST, visitRegExpAST } from "@eslint-community/regexpp";
import type { Meter } from "../meter.ts";
import { Characters } from "./characters.ts";

/** A pattern as a graph. A backward state, inside a lookbehind, reads the text from the right. */
export type State =
  | { kind: "accept" }
  | CharacterState
  | ChoiceState
  | LookState
  | { kind: "start" | "end" | "boundary" | "no-boundary"; next: State }
  | { kind: "mark" | "clear" | "moved"; register: number; next: State }
  | { kind: "backreference"; register: number; isBackward: boolean; next: State };

export type CharacterState = {
  kind: "character";
  characters: Characters;
  isBackward: boolean;
  next: State;
};
export type ChoiceState = { kind: "choice"; next: State; otherwise: State };
export type LookState = { kind: "look"; body: State; isNegated: boolean; next: State };

export interface Program {
  entry: State;
  /** Backreferences make a state's fate depend on the path to it, so it cannot be remembered. */
  hasBackreferences: boolean;
  /** It has no backreference, lookaround or word boundary, so one pass over a text decides it. */
  isPlain: boolean;
}

const STEPS_PER_STATE = 20;
const STEPS_PER_CHARACTER_SET = 500;

export function buildProgram(pattern: AST.Pattern, meter: Meter): Program {
  const builder = new ProgramBuilder(pattern, meter);
  const entry = builder.alternatives(pattern.alternatives, { kind: "accept" }, false);
  const hasBackreferences = builder.groupRegisters.size > 0;
  return { entry, hasBackreferences, isPlain: !hasBackreferences && !builder.looksAround };
}

/** Builds from the end: each method is given what follows, and returns where it begins. */
class ProgramBuilder {
  /** Two registers, for the start and the end, of each group that a backreference reads. */
  readonly groupRegisters = new Map<AST.CapturingGroup, number>();
  looksAround = false;
  private readonly characterSets = new Map<string, Characters>();
  private registerCount = 0;

  constructor(
    pattern: AST.Pattern,
    private readonly meter: Meter,
  ) {
    visitRegExpAST(pattern, {
      onCapturingGroupEnter: (group) => {
        if (group.references.length === 0) return;
        this.groupRegisters.set(group, this.registerCount);
        this.registerCount += 2;
      },
    });
  }

  alternatives(alternatives: AST.Alternative[], next: State, isBackward: boolean): State {
    const entries = alternatives.map(({ elements }) =>
      (isBackward ? elements : elements.toReversed()).reduce(
        (rest: State, element) => this.element(element, rest, isBackward),
        next,
      ),
    );
    this.meter.spend(entries.length * STEPS_PER_STATE);
    return entries.reduceRight((otherwise, first) => ({ kind: "choice", next: first, otherwise }));
  }

  private element(element: AST.Element, next: State, isBackward: boolean): State {
    this.meter.spend(STEPS_PER_STATE);
    switch (element.type) {
      case "Character":
      case "CharacterSet":
      case "CharacterClass":
        return { kind: "character", characters: this.characters(element), isBackward, next };
      case "Group":
        return this.alternatives(element.alternatives, next, isBackward);
      case "CapturingGroup":
        return this.capture(element, next, isBackward);
      case "Quantifier":
        return this.repetition(element, next, isBackward);
      case "Assertion":
        return this.assertion(element, next);
      case "Backreference": {
        const register = this.groupRegisters.get(element.resolved as AST.CapturingGroup) ?? 0;
        return { kind: "backreference", register, isBackward, next };
      }
      default:
        throw new SyntaxError(`${element.raw} needs the v flag`);
    }
  }

  private characters(element: ConstructorParameters<typeof Characters>[0]): Characters {
    const known = this.characterSets.get(element.raw);
    if (known) return known;
    this.meter.spend(STEPS_PER_CHARACTER_SET);
    const characters = new Characters(element);
    this.characterSets.set(element.raw, characters);
    return characters;
  }

  private capture(group: AST.CapturingGroup, next: State, isBackward: boolean): State {
    const register = this.groupRegisters.get(group);
    if (register === undefined) return this.alternatives(group.alternatives, next, isBackward);
    const [first, last] = isBackward ? [register + 1, register] : [register, register + 1];
    const close: State = { kind: "mark", register: last, next };
    const body = this.alternatives(group.alternatives, close, isBackward);
    return { kind: "mark", register: first, next: body };
  }

  private assertion(assertion: AST.Assertion, next: State): State {
    if (assertion.kind !== "start" && assertion.kind !== "end") this.looksAround = true;
    if (assertion.kind === "word") {
      return { kind: assertion.negate ? "no-boundary" : "boundary", next };
    }
    if (assertion.kind !== "lookahead" && assertion.kind !== "lookbehind") {
      return { kind: assertion.kind, next };
    }
    const isBackward = assertion.kind === "lookbehind";
    const body = this.alternatives(assertion.alternatives, { kind: "accept" }, isBackward);
    return { kind: "look", body, isNegated: assertion.negate, next };
  }

  private repetition(quantifier: AST.Quantifier, next: State, isBackward: boolean): State {
    const { min, max, greedy } = quantifier;
    const optional = (again: State): ChoiceState =>
      greedy
        ? { kind: "choice", next: again, otherwise: next }
        : { kind: "choice", next, otherwise: again };

    let entry = next;
    if (max === Number.POSITIVE_INFINITY) {
      const loop = optional(next);
      loop[greedy ? "next" : "otherwise"] = this.optionalRound(quantifier, loop, isBackward);
      entry = loop;
    } else {
      for (let round = min; round < max; round++) {
        entry = optional(this.optionalRound(quantifier, entry, isBackward));
      }
    }
    for (let round = 0; round < min; round++) entry = this.round(quantifier, entry, isBackward);
    return entry;
  }

  /** An optional round must consume something. Where states are remembered, that comes free. */
  private optionalRound(quantifier: AST.Quantifier, next: State, isBackward: boolean): State {
    if (this.groupRegisters.size === 0) return this.round(quantifier, next, isBackward);
    const register = this.registerCount++;
    const body = this.round(quantifier, { kind: "moved", register, next }, isBackward);
    return { kind: "mark", register, next: body };
  }

  /** Each round forgets what the groups inside it captured in the round before. */
  private round({ element }: AST.Quantifier, next: State, isBackward: boolean): State {
    let entry = this.element(element, next, isBackward);
    for (const [group, register] of this.groupRegisters) {
      this.meter.spend(STEPS_PER_STATE);
      if (group.start < element.start || group.end > element.end) continue;
      entry = { kind: "clear", register, next: entry };
      entry = { kind: "clear", register: register + 1, next: entry };
    }
    return entry;
  }
}
