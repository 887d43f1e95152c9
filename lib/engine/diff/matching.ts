import { bucketsOf } from "../json/buckets.ts";
import { type Both, mapBoth } from "./change.ts";
import { DIFF_LIMITS } from "./limits.ts";

export interface Matching<Item> {
  pairs: Both<Item>[];
  unmatched: Both<Item[]>;
}

/** Pairs items one to one, the highest scores first. A score of zero or less never pairs. */
export function matchByScore<Item>(
  items: Both<readonly Item[]>,
  scoreOf: (before: Item, after: Item) => number,
): Matching<Item> {
  const candidates: { before: number; after: number; score: number }[] = [];
  // Scoring is quadratic, so past the limit nothing is paired.
  if (items.before.length * items.after.length <= DIFF_LIMITS.pairings) {
    for (const [before, was] of items.before.entries()) {
      for (const [after, is] of items.after.entries()) {
        const score = scoreOf(was, is);
        if (score > 0) candidates.push({ before, after, score });
      }
    }
  }
  candidates.sort((left, right) => right.score - left.score);

  const taken = { before: new Set<number>(), after: new Set<number>() };
  const pairs: Both<Item>[] = [];
  for (const { before, after } of candidates) {
    if (taken.before.has(before) || taken.after.has(after)) continue;
    taken.before.add(before);
    taken.after.add(after);
    pairs.push({ before: items.before[before] as Item, after: items.after[after] as Item });
  }
  return {
    pairs,
    unmatched: {
      before: items.before.filter((_, index) => !taken.before.has(index)),
      after: items.after.filter((_, index) => !taken.after.has(index)),
    },
  };
}

/** The same, after pairing the items that alone have their key in each version. That is linear. */
export function matchByKeyThenScore<Item>(
  items: Both<readonly Item[]>,
  keyOf: (item: Item) => string,
  scoreOf: (before: Item, after: Item) => number,
): Matching<Item> {
  const buckets = mapBoth(items, (list) => bucketsOf(list, keyOf));
  const keyed = [...buckets.after].flatMap(([key, [after, ...rivals]]) => {
    const [before, ...others] = buckets.before.get(key) ?? [];
    const isUnique = key !== "" && rivals.length + others.length === 0;
    return isUnique && before !== undefined && after !== undefined ? [{ before, after }] : [];
  });
  const paired = new Set<Item>(keyed.flatMap(({ before, after }) => [before, after]));
  const rest = mapBoth(items, (list) => list.filter((item) => !paired.has(item)));
  const { pairs, unmatched } = matchByScore(rest, scoreOf);
  return { pairs: [...keyed, ...pairs], unmatched };
}
