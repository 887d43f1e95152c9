import type { AST } from "@eslint-community/regexpp";

/** Code points as sorted, disjoint ranges. Both ends of a range belong to it. */
export type CharacterSet = readonly Range[];
type Range = readonly [first: number, last: number];

const LAST_CODE_POINT = 0x10ffff;
const FIRST_SURROGATE = 0xd800;
const LAST_SURROGATE = 0xdfff;

export const ANY_CHARACTER: CharacterSet = [[0, LAST_CODE_POINT]];
export const WORD_CHARACTERS = rangesOf("09", "AZ", "__", "az");
const DIGITS = rangesOf("09");
const LINE_BREAKS = rangesOf("\n\n", "\r\r", "\u2028\u2029");
const SPACES = rangesOf(
  ...["\t\r", "  ", "\u00a0\u00a0", "\u1680\u1680", "\u2000\u200a", "\u2028\u2029"],
  ...["\u202f\u202f", "\u205f\u205f", "\u3000\u3000", "\ufeff\ufeff"],
);

/** From the characters that read best in an example to those that read worst. */
const BY_READABILITY: CharacterSet = [
  ...rangesOf("az", "09", "AZ", "--", "__", "..", "!~", "  ", "éÿ", "\n\n", "¡\ud7ff"),
  [LAST_SURROGATE + 1, LAST_CODE_POINT],
  ...ANY_CHARACTER,
];

function rangesOf(...pairs: string[]): CharacterSet {
  return pairs.map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]);
}

export function hasCharacter(set: CharacterSet, codePoint: number): boolean {
  let low = 0;
  let high = set.length - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    const [first, last] = set[middle] as Range;
    if (codePoint < first) high = middle - 1;
    else if (codePoint > last) low = middle + 1;
    else return true;
  }
  return false;
}

function unionOf(ranges: readonly Range[]): CharacterSet {
  const merged: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((left, right) => left[0] - right[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

function complementOf(set: CharacterSet): CharacterSet {
  const gaps: Range[] = [];
  let next = 0;
  for (const [first, last] of set) {
    if (first > next) gaps.push([next, first - 1]);
    next = last + 1;
  }
  return next > LAST_CODE_POINT ? gaps : [...gaps, [next, LAST_CODE_POINT]];
}

/** What one element of a pattern matches under the `u` flag. */
export function charactersOf(element: AST.CharacterClassElement | AST.Element): CharacterSet {
  switch (element.type) {
    case "Character":
      return [[element.value, element.value]];
    case "CharacterClassRange":
      return [[element.min.value, element.max.value]];
    case "CharacterClass": {
      const members = unionOf(element.elements.flatMap((member) => charactersOf(member)));
      return element.negate ? complementOf(members) : members;
    }
    case "CharacterSet": {
      if (element.kind === "any") return complementOf(LINE_BREAKS);
      if (element.kind === "property") return charactersWithProperty(element.raw);
      const members = { digit: DIGITS, space: SPACES, word: WORD_CHARACTERS }[element.kind];
      return element.negate ? complementOf(members) : members;
    }
    default:
      throw new TypeError(`${element.raw} is not a set of characters.`);
  }
}

const propertySets = new Map<string, CharacterSet>();

/** Cut where a high surrogate would meet a low one and pair up, and where characters widen. */
const BLOCKS: CharacterSet = [
  [0, 0xdbff],
  [0xdc00, 0xffff],
  [0x10000, LAST_CODE_POINT],
];
let allCharacters: string[] | undefined;

function spell([first, last]: Range): string {
  let text = "";
  const chunk = new Array<number>(1024);
  for (let start = first; start <= last; start += chunk.length) {
    for (let offset = 0; offset < chunk.length; offset++) chunk[offset] = start + offset;
    text += String.fromCodePoint(...chunk);
  }
  return text;
}

/** Asks the running engine, whose Unicode version is the one that validation uses. */
function charactersWithProperty(escapeText: string): CharacterSet {
  const known = propertySets.get(escapeText);
  if (known) return known;
  const runs = new RegExp(`${escapeText}{1,4096}`, "gu");
  const ranges: Range[] = [];
  allCharacters ??= BLOCKS.map(spell);
  for (const [index, [first]] of BLOCKS.entries()) {
    const width = first > 0xffff ? 2 : 1;
    for (const run of (allCharacters[index] as string).matchAll(runs)) {
      const start = first + run.index / width;
      ranges.push([start, start + run[0].length / width - 1]);
    }
  }
  const set = unionOf(ranges);
  propertySets.set(escapeText, set);
  return set;
}

/** The set must not be empty. */
export function mostReadableOf(set: CharacterSet): number {
  return alphabetOf([set]).find((codePoint) => hasCharacter(set, codePoint)) as number;
}

/**
 * One character for each group that the sets cannot tell apart, the most readable first. An
 * automaton over these few behaves as it does over all of Unicode.
 */
export function alphabetOf(sets: readonly CharacterSet[]): number[] {
  const cuts = new Set([0, FIRST_SURROGATE, LAST_SURROGATE + 1]);
  for (const [first, last] of [...sets.flat(), ...BY_READABILITY]) cuts.add(first).add(last + 1);
  cuts.delete(LAST_CODE_POINT + 1);

  const ranked = [...cuts].map((codePoint) => ({
    codePoint,
    rank: BY_READABILITY.findIndex(([first, last]) => first <= codePoint && codePoint <= last),
  }));
  ranked.sort((left, right) => left.rank - right.rank || left.codePoint - right.codePoint);
  const groups = new Map<string, number>();
  for (const { codePoint } of ranked) {
    const membership = sets.map((set) => (hasCharacter(set, codePoint) ? 1 : 0)).join("");
    if (!groups.has(membership)) groups.set(membership, codePoint);
  }
  return [...groups.values()];
}
