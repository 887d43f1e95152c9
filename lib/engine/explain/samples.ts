import { automatonOfPattern } from "../inclusion/patterns/automaton.ts";
import { findText } from "../inclusion/patterns/find-text.ts";
import type { CoreNode } from "../schema/core.ts";
import { Meter, UndecidedError } from "../schema/meter.ts";
import { remembered } from "../schema/remember.ts";
import { conjunctsOf } from "../schema/shape.ts";
import type { Evaluator } from "../validate/evaluate.ts";
import { acceptedByAll, type Rule } from "./applicable.ts";

const LONGEST_SAMPLE = 100;
const MOST_CANDIDATES = 8;
const STEPS_FOR_A_SAMPLE = 20_000;

const writtenSamplesOf = remembered(({ source, format }: CoreNode): string[] => {
  const { examples, example, default: fallback } = typeof source === "object" ? source : {};
  return [examples, example, fallback, format?.samples]
    .flat()
    .filter((sample) => typeof sample === "string")
    .filter((sample) => sample !== "" && sample.length <= LONGEST_SAMPLE)
    .slice(0, MOST_CANDIDATES);
});

const builtSamplesOf = remembered(
  ({ pattern, minLength = 1, maxLength = LONGEST_SAMPLE }: CoreNode): string[] => {
    if (pattern === undefined) return [];
    const meter = new Meter(STEPS_FOR_A_SAMPLE);
    try {
      const accepted = [automatonOfPattern(pattern.source, "upper", meter)];
      const lengths = {
        minLength: Math.max(1, minLength),
        maxLength: Math.min(maxLength, LONGEST_SAMPLE),
      };
      const result = findText({ accepted, rejected: [], ...lengths }, meter);
      return result.outcome === "found" ? [withRealDates(result.value), result.value] : [];
    } catch (error) {
      if (error instanceof UndecidedError) return [];
      throw error;
    }
  },
);

/** A pattern for a date takes 1234-56-78, but the server behind it does not. */
function withRealDates(sample: string): string {
  return sample
    .replace(/\d{4}-\d\d-\d\d/g, "2025-01-31")
    .replace(/\d\d:\d\d(:\d\d)?/g, (time) => "09:30:00".slice(0, time.length));
}

/** A string that passes every rule: the author's own example, or else one built from a pattern. */
export function sampleFor(
  rules: readonly Rule[],
  branches: readonly CoreNode[],
  evaluator: Evaluator,
): string | undefined {
  const nodes = [...rules.map(({ node }) => node), ...branches.flatMap(conjunctsOf)].slice(
    0,
    MOST_CANDIDATES,
  );
  for (const samplesOf of [writtenSamplesOf, builtSamplesOf]) {
    for (const node of nodes) {
      const sample = samplesOf(node).find((candidate) =>
        acceptedByAll(rules, candidate, evaluator),
      );
      if (sample !== undefined) return sample;
    }
  }
  return undefined;
}
