import type { Meter } from "../../schema/meter.ts";
import { holds } from "./holds.ts";
import { conjunctsOf, type Scalar, type Term, type Terms } from "./terms.ts";

/** What can be read off a branch without solving anything. */
interface Outline {
  branch: Term;
  values: ReadonlySet<Scalar> | undefined;
  required: string[];
  /** Keys that are limited to a few values, as a discriminator is. */
  tags: Map<string, ReadonlySet<Scalar>>;
  forbiddenKeys: Term[];
}

/**
 * The pairs of branches that one value might pass both of. Most unions are told apart by a tag or
 * by being closed. They have no such pairs, and `oneOf` then costs no more than `anyOf`.
 */
export function overlappingPairs(
  branches: readonly Term[],
  terms: Terms,
  meter: Meter,
): [Term, Term][] {
  const outlines = branches.map((branch) => outlineOf(branch, terms));
  if (areAllTagged(outlines)) return [];
  const pairs: [Term, Term][] = [];
  for (const [index, first] of outlines.entries()) {
    meter.spend(outlines.length - index);
    for (const second of outlines.slice(index + 1)) {
      if (excludes(first, second, meter) || excludes(second, first, meter)) continue;
      pairs.push([first.branch, second.branch]);
    }
  }
  return pairs;
}

function outlineOf(branch: Term, terms: Terms): Outline {
  const values = valuesOf(branch);
  const outline: Outline = { branch, values, required: [], tags: new Map(), forbiddenKeys: [] };
  for (const part of conjunctsOf(branch)) {
    if (part.kind === "not" && part.member.kind === "field") {
      outline.required.push(part.member.key);
    } else if (part.kind === "field") {
      const tag = part.value === terms.never ? new Set<Scalar>() : valuesOf(part.value);
      if (tag) outline.tags.set(part.key, tag);
    } else if (part.kind === "everyField" && part.value === terms.never) {
      outline.forbiddenKeys.push(part.keys);
    }
  }
  return outline;
}

function valuesOf(term: Term): ReadonlySet<Scalar> | undefined {
  return conjunctsOf(term).find((part) => part.kind === "values")?.values;
}

/** Settles the usual large union in one pass, where comparing pairs would take its square. */
function areAllTagged(outlines: readonly Outline[]): boolean {
  if (areDisjoint(outlines.map(({ values }) => values))) return true;
  return (outlines[0]?.required ?? []).some((key) =>
    areDisjoint(
      outlines.map(({ required, tags }) => (required.includes(key) ? tags.get(key) : undefined)),
    ),
  );
}

function excludes(first: Outline, second: Outline, meter: Meter): boolean {
  return (
    areDisjoint([first.values, second.values]) ||
    first.required.some(
      (key) =>
        second.tags.get(key)?.size === 0 ||
        areDisjoint([first.tags.get(key), second.tags.get(key)]) ||
        second.forbiddenKeys.some((keys) => holds(keys, key, meter)),
    )
  );
}

/** A missing set stands for all values. */
function areDisjoint(sets: readonly (ReadonlySet<Scalar> | undefined)[]): boolean {
  if (sets.includes(undefined)) return false;
  const values = sets.flatMap((set) => [...(set ?? [])]);
  return new Set(values).size === values.length;
}
