import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { SEARCH_LIMITS } from "../limits.ts";
import { followsItsGroup, withoutBackreferences } from "./backreferences.ts";
import { ANY_CHARACTER, type CharacterSet, charactersOf, WORD_CHARACTERS } from "./characters.ts";

/** A place in a pattern, with what must follow it. */
export type Position =
  | { kind: "match" }
  | { kind: "character"; set: CharacterSet; next: Position }
  | { kind: "choice"; options: Position[] }
  | { kind: "start" | "end"; next: Position }
  | { kind: "ahead"; body: Position; negate: boolean; next: Position }
  | { kind: "behind"; index: number; negate: boolean; next: Position };

/**
 * Where a pattern is not regular, as with a backreference, its graph errs in a chosen direction:
 * an upper bound matches every string that the pattern does, a lower bound only such strings.
 */
export type Bound = "upper" | "lower";

export interface PatternGraph {
  start: Position;
  /** For each lookbehind, a graph that matches the text read so far if the lookbehind holds. */
  lookbehinds: Position[];
  sets: CharacterSet[];
  size: number;
}

const MATCH: Position = { kind: "match" };
const FAIL: Position = { kind: "choice", options: [] };

/** `source` must be valid under the `u` flag. As in JSON Schema, it may match anywhere. */
export function graphOf(source: string, bound: Bound): PatternGraph {
  const written = parse(source);
  const plain = withoutBackreferences(written);
  const pattern = plain && (plain.isComplete || bound === "lower") ? parse(plain.source) : written;
  const builder = new GraphBuilder();
  const body = builder.alternatives(pattern, MATCH, { bound, isBehind: false });
  const start = isAnchored(pattern) ? body : afterAnything(body);
  const { lookbehinds, size } = builder;
  return { start, lookbehinds, sets: [...builder.sets.values()], size };
}

function parse(source: string): AST.Pattern {
  return new RegExpParser().parsePattern(source, 0, source.length, { unicode: true });
}

function isAnchored({ alternatives }: { alternatives: AST.Alternative[] }): boolean {
  return alternatives.every(({ elements: [first] }) =>
    first?.type === "Group" || first?.type === "CapturingGroup"
      ? isAnchored(first)
      : first?.type === "Assertion" && first.kind === "start",
  );
}

function afterAnything(next: Position): Position {
  const options = [next];
  const loop: Position = { kind: "choice", options };
  options.push({ kind: "character", set: ANY_CHARACTER, next: loop });
  return loop;
}

interface Scope {
  bound: Bound;
  isBehind: boolean;
}

/** Builds from the end of the pattern backwards, so each part is given what follows it. */
class GraphBuilder {
  readonly lookbehinds: Position[] = [];
  readonly sets = new Map<string, CharacterSet>();
  size = 0;
  private readonly lookbehindIndexes = new Map<string, number>();

  alternatives(group: { alternatives: AST.Alternative[] }, next: Position, scope: Scope): Position {
    const options = group.alternatives.map(({ elements }) =>
      elements.reduceRight((rest, element) => this.element(element, rest, scope), next),
    );
    return { kind: "choice", options };
  }

  private get isFull(): boolean {
    return this.size > SEARCH_LIMITS.patternPositions;
  }

  private element(element: AST.Element, next: Position, scope: Scope): Position {
    this.size++;
    switch (element.type) {
      case "Group":
      case "CapturingGroup":
        return this.alternatives(element, next, scope);
      case "Quantifier":
        return this.repeat(element, next, scope);
      case "Assertion":
        return this.assertion(element, next, scope);
      case "Backreference":
        return this.backreference(element, next, scope);
      default: {
        const set = this.sets.get(element.raw) ?? charactersOf(element);
        this.sets.set(element.raw, set);
        return { kind: "character", set, next };
      }
    }
  }

  private repeat({ element, min, max }: AST.Quantifier, next: Position, scope: Scope): Position {
    let rest = next;
    if (max === Number.POSITIVE_INFINITY) {
      const options = [next];
      rest = { kind: "choice", options };
      options.push(this.element(element, rest, scope));
    } else {
      for (let count = min; count < max && !this.isFull; count++) {
        rest = { kind: "choice", options: [next, this.element(element, rest, scope)] };
      }
    }
    for (let count = 0; count < min && !this.isFull; count++) {
      rest = this.element(element, rest, scope);
    }
    if (!this.isFull) return rest;
    return scope.bound === "upper" ? afterAnything(next) : FAIL;
  }

  /** It repeats what its group matched, or nothing if the group took no part. */
  private backreference(reference: AST.Backreference, next: Position, scope: Scope): Position {
    if (scope.bound === "lower") return FAIL;
    const dependsOnPlace = /[$^]|\\[bBk1-9]|\(\?<?[=!]/;
    if (reference.ambiguous || dependsOnPlace.test(reference.resolved.raw)) {
      return afterAnything(next);
    }
    const again = this.alternatives(reference.resolved, next, scope);
    return followsItsGroup(reference) ? again : { kind: "choice", options: [next, again] };
  }

  private assertion(assertion: AST.Assertion, next: Position, scope: Scope): Position {
    if (assertion.kind === "start") return { kind: "start", next };
    // A lookbehind is tracked over the text before it, so it cannot look around in turn.
    if (scope.isBehind) return scope.bound === "upper" ? next : FAIL;
    switch (assertion.kind) {
      case "lookahead":
      case "lookbehind":
        return this.lookaround(assertion, next, scope);
      case "word":
        return this.wordBoundary(assertion.negate, next);
      default:
        return { kind: "end", next };
    }
  }

  private lookaround(assertion: AST.LookaroundAssertion, next: Position, scope: Scope): Position {
    const { negate } = assertion;
    const opposite = scope.bound === "upper" ? "lower" : "upper";
    const bound = negate ? opposite : scope.bound;
    if (assertion.kind === "lookahead") {
      const body = this.alternatives(assertion, MATCH, { bound, isBehind: false });
      return { kind: "ahead", body, negate, next };
    }
    const index = this.lookbehind(bound + assertion.raw, (end) =>
      this.alternatives(assertion, end, { bound, isBehind: true }),
    );
    return { kind: "behind", index, negate, next };
  }

  private wordBoundary(negate: boolean, next: Position): Position {
    this.sets.set("\\w", WORD_CHARACTERS);
    const word = (rest: Position): Position => ({
      kind: "character",
      set: WORD_CHARACTERS,
      next: rest,
    });
    const index = this.lookbehind("\\b", word);
    const options = [true, false].map(
      (isAfterWord): Position => ({
        kind: "behind",
        index,
        negate: !isAfterWord,
        next: { kind: "ahead", body: word(MATCH), negate: isAfterWord !== negate, next },
      }),
    );
    return { kind: "choice", options };
  }

  private lookbehind(key: string, build: (end: Position) => Position): number {
    const known = this.lookbehindIndexes.get(key);
    if (known !== undefined) return known;
    const index = this.lookbehinds.push(afterAnything(build({ kind: "end", next: MATCH }))) - 1;
    this.lookbehindIndexes.set(key, index);
    return index;
  }
}
