const NUMBER_WORDS = new Map([
  ["one hundred", 100],
  ["a hundred", 100],
  ["fifty", 50],
  ["thirty", 30],
  ["twenty", 20],
  ..."zero one two three four five six seven eight nine ten eleven twelve"
    .split(" ")
    .map((word, value) => [word, value] as const),
]);
const MULTIPLIERS = new Map([
  ["k", 1e3],
  ["thousand", 1e3],
  ["million", 1e6],
]);

/** A number as people write one: "-5", "0.5", "$10,000", "10k", "three". One capture group. */
export const NUMBER = String.raw`(?<![\w.])([-+]?[$€£]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:k\b| (?:thousand|million)\b)?(?![.,]?\d)|(?:${[...NUMBER_WORDS.keys()].join("|")})\b(?![- ](?:hundred|thousand|five)))`;

export function numberOf(written: string): number {
  const text = written.toLowerCase();
  const named = NUMBER_WORDS.get(text);
  if (named !== undefined) return named;
  const multiplier = MULTIPLIERS.get(/[a-z]+$/.exec(text)?.[0] ?? "") ?? 1;
  return Number(text.replace(/[^\d.-]/g, "")) * multiplier;
}

export type BoundKeyword = "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum";

export const ABOVE =
  "(?:greater|more|higher|larger|bigger|longer|heavier|older|wider|taller|deeper|farther|further) than|above|over|exceed(?:s|ing)?|in excess of";
export const BELOW = "(?:less|fewer|lower|smaller|shorter|lighter|younger) than|below|under";
const CURRENCY = "(?: (?:[A-Z]{3}|dollars|euros))??";

const COMPARISONS = (
  [
    ["minimum", `(?:at least|(?:${ABOVE}) or equal to|at or above|reaches|>=|≥) ?${NUMBER}`],
    ["maximum", `(?:at most|up to|(?:${BELOW}) or equal to|at or below|<=|≤) ?${NUMBER}`],
    ["minimum", `(?:of )?${NUMBER}${CURRENCY} (?:or|and) (?:more|above|higher|greater|over|up)`],
    ["maximum", `(?:of )?${NUMBER}${CURRENCY} (?:or|and) (?:less|fewer|below|lower|under)`],
    ["exclusiveMinimum", `(?:${ABOVE}|>) ?${NUMBER}`],
    ["exclusiveMaximum", `(?:${BELOW}|<) ?${NUMBER}`],
  ] as const
).map(([keyword, source]) => ({ keyword, pattern: new RegExp(`(?<![a-z])${source}`, "i") }));

export interface Comparison {
  keyword: BoundKeyword;
  value: number;
  /** The phrase with the word after it, which may be its unit. */
  written: string;
  before: string;
  after: string;
}

/** Finds a phrase such as "exceeds 10,000", and gives the text on either side of it. */
export function findComparison(text: string): Comparison | undefined {
  for (const { keyword, pattern } of COMPARISONS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const after = text.slice(match.index + match[0].length).trim();
    return {
      keyword,
      value: numberOf(match[1] ?? ""),
      written: `${match[0]} ${after.split(" ", 1)}`,
      before: text.slice(0, match.index).trim(),
      after,
    };
  }
  return undefined;
}
