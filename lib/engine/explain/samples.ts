import type { CoreNode } from "../schema/core.ts";
import type { Evaluator } from "../validate/evaluate.ts";
import type { Rule } from "./applicable.ts";
import { remembered } from "./remember.ts";
import { conjunctsOf } from "./shape.ts";

const LONGEST_SAMPLE = 100;
const MOST_CANDIDATES = 8;

const writtenSamplesOf = remembered(({ source, format }: CoreNode): string[] => {
  const { examples, example, default: fallback } = typeof source === "object" ? source : {};
  return [examples, example, fallback, format?.samples]
    .flat()
    .filter(
      (sample): sample is string =>
        typeof sample === "string" && sample !== "" && sample.length <= LONGEST_SAMPLE,
    )
    .slice(0, MOST_CANDIDATES);
});

/** A string that passes every rule: the author's own example if there is one. */
export function sampleFor(
  rules: readonly Rule[],
  branches: readonly CoreNode[],
  evaluator: Evaluator,
): string | undefined {
  const isValid = (sample: string): boolean =>
    rules.every(({ node }) => evaluator.accepts(node, sample));
  for (const node of [...rules.map((rule) => rule.node), ...branches.flatMap(conjunctsOf)]) {
    const sample = writtenSamplesOf(node).find(isValid);
    if (sample !== undefined) return sample;
  }
  return undefined;
}
