import { ABOVE, BELOW, type BoundKeyword, NUMBER, numberOf } from "./numbers.ts";

export interface StatedBound {
  keyword: BoundKeyword;
  value: number;
  /** What follows the number, which may begin with its unit. */
  after: string;
}

const FILLER =
  "(?: (?:value|allowed|length|size|limit|count|possible|permitted|supported|range))*(?: of| is)?";
const UNIT = "( ?[a-z%°]+(?: long)?)??";
const NEVER = "(?:not|no|never|cannot|can't)(?: be| go| contain| have)?";
/** "Greater than 5" states a rule only after words like these. Elsewhere it describes a filter. */
const DEMANDED = String.raw`(?:^|: |\b(?:(?:must|should|has to|needs to) (?:be|have|contain|stay|remain)(?: an? \w+)?|keep(?: it| this| them)?|integer|number|and|but) )(?:strictly )?`;
/** "Above 120 the driver is warned" says what happens, and sets no bound. */
const NO_OUTCOME = String.raw`(?! (?:(?!and|or|but)\w+ )?(?:the|it|is|are|means|will|gives|triggers|enables|disables)\b)`;

/** Each has a group for every keyword, and may end with one for a unit inside the phrase. */
const PHRASES = (
  [
    [
      ["minimum", "maximum"],
      String.raw`\b(?:between|within) ${NUMBER}(?: ?[a-z%]+)?? and ${NUMBER}`,
    ],
    [
      ["minimum", "maximum"],
      String.raw`(?<![-:/])${NUMBER}%?(?: ?(?:[-–—~]|\.\.+) ?| to | through )\+?${NUMBER.replace("(?<![\\w.])", "")}(?![-:/]\d)`,
    ],
    [["maximum"], String.raw`\b${NEVER} (?:${ABOVE}) ${NUMBER}`],
    [["minimum"], String.raw`\b${NEVER} (?:${BELOW}) ${NUMBER}`],
    [
      ["maximum"],
      String.raw`(?:\b(?:at most|up to|limited to|capped at|(?:upper |hard )?limit (?:is|of)|(?:${BELOW}) or equal to)|<=|≤) ?${NUMBER}`,
    ],
    [["minimum"], String.raw`(?:\b(?:at least|(?:${ABOVE}) or equal to)|>=|≥) ?${NUMBER}(?! of\b)`],
    [["maximum"], String.raw`\bmax(?:imum|\.)?${FILLER} ?[:=]? ?${NUMBER}`],
    [["minimum"], String.raw`\bmin(?:imum|\.)?${FILLER} ?[:=]? ?${NUMBER}`],
    [
      ["maximum"],
      `${NUMBER}${UNIT} (?:max(?:imum)?$|at most|or (?:less|fewer|lower|below|shorter|smaller|under))`,
    ],
    [
      ["minimum"],
      `${NUMBER}${UNIT} (?:min(?:imum)$|or (?:more|higher|greater|above|longer|larger|over))`,
    ],
    [["exclusiveMinimum"], `${DEMANDED}(?:${ABOVE}|>) ?${NUMBER}${NO_OUTCOME}`],
    [["exclusiveMaximum"], `${DEMANDED}(?:${BELOW}|<) ?${NUMBER}${NO_OUTCOME}`],
  ] as const
).map(([keywords, source]) => ({ keywords, pattern: new RegExp(source, "gi") }));

const EXACTLY = new RegExp(
  String.raw`\b(?:exactly|must be) ${NUMBER}(?= (?!of\b|.*\bor\b)[a-z])`,
  "i",
);
const INTERVAL = new RegExp(
  String.raw`\b(?:range|in|interval):? ([[(])${NUMBER}, ?${NUMBER}([\])])`,
  "gi",
);
/** Markdown often sets a bound as code. */
const QUOTED_NUMBER = /'(-?\d+(?:\.\d+)?)'/g;
const GLOSSED_NUMBER = /(?<=\d) \([a-z -]{1,30}\)(?= (?:to|and|-) )/gi;

/** "(0, 1]" in words. Two round brackets are as often a point, and are left alone. */
function spellInterval(
  whole: string,
  open: string,
  low: string,
  high: string,
  close: string,
): string {
  if (open === "(" && close === ")") return whole;
  return `; ${open === "[" ? "at least" : "above"} ${low}; ${close === "]" ? "at most" : "below"} ${high}`;
}

/** Splits a sentence where a new thought may begin, keeping "10,000" and "1 (low) to 5" whole. */
export function clausesOf(sentence: string): string[] {
  return sentence
    .replace(QUOTED_NUMBER, "$1")
    .replace(INTERVAL, spellInterval)
    .replace(GLOSSED_NUMBER, "")
    .split(/[()[\];]|,(?!\d{3}\b)|\.$/)
    .map((clause) => clause.trim())
    .filter((clause) => clause !== "");
}

export function boundsIn(clause: string): StatedBound[] {
  const bounds: StatedBound[] = [];
  let unread = clause;
  for (const { keywords, pattern } of PHRASES) {
    // A phrase is blanked once read, so that "not more than 5" is not also "more than 5".
    unread = unread.replace(pattern, (phrase: string, ...rest: (string | number | undefined)[]) => {
      const offset = rest.find((group) => typeof group === "number") ?? 0;
      const unit = rest[keywords.length];
      const after = typeof unit === "string" ? unit : clause.slice(offset + phrase.length);
      keywords.forEach((keyword, index) => {
        bounds.push({ keyword, value: numberOf(String(rest[index])), after: after.trim() });
      });
      return " ".repeat(phrase.length);
    });
  }
  return bounds;
}

/** "Exactly 3 characters". It is a count, never a bound on a number. */
export function exactCountIn(clause: string): StatedBound[] {
  const match = EXACTLY.exec(clause);
  if (!match) return [];
  const bound = {
    value: numberOf(match[1] ?? ""),
    after: clause.slice(match.index + match[0].length).trim(),
  };
  return [
    { keyword: "minimum", ...bound },
    { keyword: "maximum", ...bound },
  ];
}
