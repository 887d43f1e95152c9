import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { LIMITS } from "./limits.ts";
import { Meter, UndecidedError } from "./meter.ts";
import {
  type Cost,
  costAt,
  costIfUnambiguous,
  costOfAllPaths,
  searchCost,
  UNBOUNDED,
} from "./regex/cost.ts";
import { matchProgram } from "./regex/match.ts";
import { buildProgram } from "./regex/program.ts";
import { Scanner } from "./regex/scanner.ts";
import { respell } from "./regex/spelling.ts";

const NATIVE_OPERATIONS_PER_STEP = 32;
/** Native matching is charged its worst case, so it may use only part of what a payload has. */
const STEPS_KEPT_FROM_NATIVE = LIMITS.steps / 2;
const STEPS_PER_PARSED_CHARACTER = 40;
const ANALYSIS_STEPS = 100_000;
const TYPICAL_LENGTH = 100;
const CHEAP_ENOUGH = 5_000;
/** Newer runtimes take `(?i:…)`. Every replica and browser must agree, so none may. */
const INLINE_FLAGS = /^\(\?[a-z-]+[:)]/;

interface Matcher {
  test(text: string, meter: Meter): boolean;
}

/**
 * A regular expression that cannot hold the process. The native engine runs it when its worst
 * case on the text at hand is provably small, and a metered matcher does otherwise.
 */
export class Pattern {
  private cost?: Cost;
  private metered?: Matcher;
  private readonly stepsByLength: (number | undefined)[] = [];

  constructor(
    readonly written: string,
    /** Always valid under the `u` flag. */
    readonly source: string,
    private readonly native: RegExp,
  ) {}

  /** Throws `UndecidedError` when the meter runs out. */
  test(text: string, meter = new Meter()): boolean {
    const steps = this.stepsByLength[text.length] ?? this.stepsFor(text.length, meter);
    if (meter.remaining - steps > STEPS_KEPT_FROM_NATIVE) {
      meter.spend(steps);
      try {
        return this.native.test(text);
      } catch {
        // The native engine runs out of stack on some texts of many megabytes.
      }
    }
    this.metered ??= this.buildMatcher(meter);
    return this.metered.test(text, meter);
  }

  private buildMatcher(meter: Meter): Matcher {
    const program = buildProgram(this.parse(meter), meter);
    if (program.isPlain) return new Scanner(program.entry);
    return { test: (text, steps) => matchProgram(program, text, steps) };
  }

  private stepsFor(length: number, meter: Meter): number {
    this.cost ??= this.estimateCost(meter);
    const steps = Math.min(
      LIMITS.steps,
      Math.ceil(costAt(this.cost, length) / NATIVE_OPERATIONS_PER_STEP),
    );
    if (length <= TYPICAL_LENGTH) this.stepsByLength[length] = steps;
    return steps;
  }

  private parse(meter: Meter): AST.Pattern {
    meter.spend(this.source.length * STEPS_PER_PARSED_CHARACTER);
    return new RegExpParser().parsePattern(this.source, 0, undefined, { unicode: true });
  }

  private estimateCost(meter: Meter): Cost {
    const tree = this.parse(meter);
    const byPaths = searchCost(tree, costOfAllPaths(tree));
    if (costAt(byPaths, TYPICAL_LENGTH) <= CHEAP_ENOUGH) return byPaths;
    const byStates = searchCost(tree, analyseStates(tree, meter));
    return costAt(byStates, TYPICAL_LENGTH) < costAt(byPaths, TYPICAL_LENGTH) ? byStates : byPaths;
  }
}

function analyseStates(tree: AST.Pattern, meter: Meter): Cost {
  const allowance = new Meter(ANALYSIS_STEPS);
  try {
    return costIfUnambiguous(buildProgram(tree, allowance).entry, allowance);
  } catch (error) {
    if (error instanceof UndecidedError) return UNBOUNDED;
    throw error;
  } finally {
    meter.spend(ANALYSIS_STEPS - Math.max(0, allowance.remaining));
  }
}

/** Throws a `SyntaxError` that says why a pattern cannot be read. */
export function compilePattern(written: string): Pattern {
  if (written.length > LIMITS.patternCharacters) {
    throw new SyntaxError(`it is longer than ${LIMITS.patternCharacters} characters`);
  }
  const groups = written.match(/\\.|\[(?:\\.|[^\]\\])*\]?|\(\?[a-z-]+[:)]/gs) ?? [];
  if (groups.some((token) => INLINE_FLAGS.test(token))) {
    throw new SyntaxError(
      "inline flags such as (?i) are not supported; write [Aa] for each letter",
    );
  }
  try {
    return new Pattern(written, written, new RegExp(written, "u"));
  } catch {
    return compileRespelt(written);
  }
}

function compileRespelt(written: string): Pattern {
  try {
    const source = respell(written);
    return new Pattern(written, source, new RegExp(source, "u"));
  } catch (error) {
    // The native message repeats the whole pattern before it gives the reason.
    throw new SyntaxError((error as Error).message.split(": ").at(-1));
  }
}
