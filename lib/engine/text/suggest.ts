import { distance } from "fastest-levenshtein";

const LONGEST_NAME = 100;
const MOST_CANDIDATES = 2_000;
const SHORTEST_PART = 3;

function simplified(name: string): string {
  return name.toLowerCase().replace(/[\s_.-]/g, "");
}

function differsBySwap(left: string, right: string): boolean {
  if (left.length !== right.length) return false;
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (
    left[index] === right[index + 1] &&
    left[index + 1] === right[index] &&
    left.slice(index + 2) === right.slice(index + 2)
  );
}

/** As "qty" is of "quantity": the first letter, and some of the later consonants in their order. */
function isContractionOf(short: string, long: string): boolean {
  if (short[0] !== long[0] || !/^.[b-df-hj-np-tv-z]{2,}$/.test(short)) return false;
  let position = 0;
  return [...short].every((letter) => {
    position = long.indexOf(letter, position) + 1;
    return position > 0;
  });
}

/** Lower is closer. Infinity means that one is no plausible slip for the other. */
function gapBetween(name: string, candidate: string): number {
  if (name === candidate) return 0;
  const [short, long] = name.length < candidate.length ? [name, candidate] : [candidate, name];
  const allowed = Math.min(3, Math.floor(long.length / 4));
  const extra = long.length - short.length;
  if (extra <= allowed) {
    if (differsBySwap(name, candidate)) return 1;
    const edits = distance(name, candidate);
    if (edits <= allowed) return edits;
  }
  if (short.length < SHORTEST_PART || extra > 2 * short.length) return Number.POSITIVE_INFINITY;
  const isPart = long.startsWith(short) || long.endsWith(short) || isContractionOf(short, long);
  return isPart ? 4 + extra : Number.POSITIVE_INFINITY;
}

/** Prepares candidates once, for callers that look up many names among the same ones. */
export function createSuggester(
  candidates: Iterable<string>,
): (name: string, isEligible?: (candidate: string) => boolean) => string | undefined {
  const prepared = [...candidates]
    .filter((candidate) => candidate.length <= LONGEST_NAME)
    .slice(0, MOST_CANDIDATES)
    .map((candidate) => ({ candidate, simple: simplified(candidate) }));

  return (name, isEligible) => {
    if (name.length > LONGEST_NAME) return undefined;
    const simpleName = simplified(name);
    let closest: string | undefined;
    let smallestGap = Number.POSITIVE_INFINITY;
    for (const { candidate, simple } of prepared) {
      const gap = gapBetween(simpleName, simple);
      if (gap >= smallestGap || candidate === name || isEligible?.(candidate) === false) continue;
      closest = candidate;
      smallestGap = gap;
    }
    return closest;
  };
}

/** The candidate that a name is probably a slip for: in case, separators, spelling or an affix. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  return createSuggester(candidates)(name);
}
