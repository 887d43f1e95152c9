import { canonicalJson } from "../json/digest.ts";
import { parsePointer } from "../json/pointer.ts";
import type { JsonValue } from "../json/value.ts";
import type { Schema } from "../schema/types.ts";
import { Sampler } from "./examples/sampler.ts";
import type { SearchOptions } from "./types.ts";

export type GeneratedExample = { name: string; value: JsonValue };

/** The fullest example shows the fields this far down, and of them only so many. */
const FULLEST_DEPTH = 3;
const FULLEST_FIELDS = 60;

/**
 * Valid payloads, no two alike in value or name: one for each branch and each outcome of a
 * condition, between the smallest and the fullest. A schema that accepts nothing has none.
 */
export function generateExamples(schema: Schema, options: SearchOptions = {}): GeneratedExample[] {
  const sampler = new Sampler(schema, options);
  const smallest = sampler.payload();
  if (smallest === undefined) return [];

  const examples = new Map<string, GeneratedExample>();
  const names = new Map<string, number>();
  const add = (name: string, value: JsonValue | undefined): void => {
    if (value === undefined || examples.has(canonicalJson(value))) return;
    const count = (names.get(name) ?? 0) + 1;
    names.set(name, count);
    examples.set(canonicalJson(value), { name: count > 1 ? `${name} (${count})` : name, value });
  };

  const cases = sampler.solvedCases();
  // A branch's name says more than "smallest" does, when both are the same payload.
  const isBranch = ({ kind, payload }: (typeof cases)[number]): boolean =>
    kind === "branch" && canonicalJson(payload) === canonicalJson(smallest);
  if (!cases.some(isBranch)) add("Only what is required", smallest);
  for (const { nameOf, payload } of cases) add(nameOf(payload), payload);
  const fields = sampler.sites.filter(
    ({ pointer, isMember }) => isMember && parsePointer(pointer).length <= FULLEST_DEPTH,
  );
  add("With optional fields", sampler.fullest(fields.slice(0, FULLEST_FIELDS)));
  return [...examples.values()];
}
