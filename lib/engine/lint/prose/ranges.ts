import { isJsonObject } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { STOP_WORDS, stemOf, termsOf, wordSet, wordsOf } from "../../text/words.ts";
import { isNumeric, typesOf } from "../places.ts";
import { boundsIn, clausesOf, exactCountIn, type StatedBound } from "./bound-phrases.ts";
import { NUMBER, numberOf } from "./numbers.ts";
import { inUsualWords } from "./paraphrases.ts";
import { inUnitsOf } from "./quantities.ts";
import { sentencesOf, withoutExamples } from "./sentences.ts";
import type { Field, Statement } from "./statement.ts";

const MAY_STATE_BOUND =
  /\d|positive|negative|empty|\b(zero|one|two|three|four|five|six|ten|twenty|fifty|hundred)\b/i;
const ADVICE =
  /\b(recommend|typical|usual|ideal|suggest|prefer|best|optim|roughly|approx|around|often|normally|common|good|works? well|clamp|truncat|slow|rate.limit|per (second|minute|hour|day))|^(use|try)\b|^defaults?\b[^:]*:? ?\d+$/i;
const CONDITION = /\b(if|when|unless|depending|otherwise)\b/i;
const OPENS_WITH_CONDITION = /^(if|when|unless|for|with|on(?! an? )|each)\b/i;
const SOFT_LIMIT = /\b(clamp|truncat)/i;
/** Numbers that the text itself offers: a default, or a special value such as "-1 for all". */
const OFFERED = new RegExp(
  String.raw`\bdefaults?(?: is| to| value)?[:=]? ?${NUMBER}|(?<![-–\d] ?|to |and )${NUMBER} ?(?:=|(?:for|means|disables|to [a-z]+)\b)`,
  "gi",
);

const MEASURES = [
  "ms millisecond milliseconds millis",
  "s sec secs second seconds",
  "m min mins minute minutes",
  "h hr hrs hour hours",
  "d day days",
  "week weeks",
  "month months",
  "year years",
  "b byte bytes",
  "kb kib kilobytes",
  "mb mib megabytes",
  "gb gib gigabytes",
  "km kilometers kilometres",
  "meters metres",
  "digit digits",
  "decimal decimals",
].map(wordSet);
const NEUTRAL_WORDS = wordSet("inclusive default allowed percent where only usd eur gbp");
const CHARACTERS = /^-?(char|letter|digit|alphanumeric)/i;
const COUNTS_RESULTS = /limit|max|count|size|per.?page|top|first|last|num|^[nk]$|results/i;

const SIGNS: [RegExp, Omit<StatedBound, "after">][] = [
  [
    /\bnon-?negative\b|\b(cannot|can't|must not|may not) be negative\b/i,
    { keyword: "minimum", value: 0 },
  ],
  [
    /\b(must|should|has to) be (an? )?(strictly )?positive\b(?! or)|(^|\ban? )positive (integer|number|whole|amount|decimal)(?!s| (to|for|means|or)\b)|^positive$/i,
    { keyword: "exclusiveMinimum", value: 0 },
  ],
];
const NOT_EMPTY = /\b(cannot|can't|must not|may not) be empty\b|\b(must be|^an?) non-?empty\b/i;

/** The bounds that a text puts on a number, on a string's length or on a list's size. */
export function readRanges(text: string, field: Field): Statement[] {
  if (!MAY_STATE_BOUND.test(text) || SOFT_LIMIT.test(text)) return [];
  const kind = isNumeric(field.schema) ? "number" : typesOf(field.schema).join();
  if (kind !== "number" && kind !== "string" && kind !== "array") return [];

  const sentences = sentencesOf(text);
  const stated = sentences.flatMap((quote) => {
    if (OPENS_WITH_CONDITION.test(quote)) return [];
    return clausesOf(inUsualWords(withoutExamples(quote)))
      .filter((clause) => !ADVICE.test(clause) && !CONDITION.test(clause))
      .flatMap((clause) =>
        kind === "number"
          ? numberBounds(clause, field, sentences[0] ?? "", text)
          : countBounds(clause, kind, field),
      )
      .map((bound) => ({ ...bound, quote }));
  });

  const offered = kind === "number" ? offeredNumbers(text, field) : [];
  const bounds = stated.filter((bound) => offered.every((value) => admits(bound, value)));
  const rule = keywordsFor(bounds, kind);
  return rule ? [{ kind: "range", quote: bounds[0]?.quote ?? "", rule }] : [];
}

function numberBounds(clause: string, field: Field, lead: string, text: string): StatedBound[] {
  const mentionsBothSigns =
    /(?<!non-?|be |be zero or )negative(?! \w+ are (?:rejected|refused|invalid|not))/i.test(text);
  const signs = SIGNS.filter(([pattern]) => !mentionsBothSigns && pattern.test(clause));
  return [
    ...boundsIn(clause)
      .filter(({ after }) => isUnitOf(field, after, lead))
      .map((bound) => ({ ...bound, value: inUnitsOf(field, bound.value, clause) })),
    ...signs.map(([, bound]) => ({ ...bound, after: "" })),
  ];
}

/** "Up to 5 minutes" does not bound `timeout_seconds`, nor "up to 100 results" `page`. */
function isUnitOf({ name }: Field, after: string, lead: string): boolean {
  const [unit] = /^[a-z]/i.test(after) ? wordsOf(after) : [];
  if (unit === undefined || NEUTRAL_WORDS.has(unit)) return true;
  if (unit === "for" || unit === "on") return false;
  if (unit === "per") return COUNTS_RESULTS.test(name);

  const naming = `${name} ${lead.replace(/\d.*/, "")}`;
  const measure = MEASURES.find((names) => names.has(unit));
  if (measure) {
    const named = MEASURES.filter((names) =>
      wordsOf(naming).some((word) => isSpeltOut(word, names)),
    );
    return named.length === 0 ? !/digit|decimal/.test(unit) : named.includes(measure);
  }
  if (STOP_WORDS.has(unit) || COUNTS_RESULTS.test(name)) return true;
  // In "Rating, 1-5 stars" the first sentence names the value, and its unit with it.
  const isInLead = lead.includes(after) && !/\b(returns?|has|holds|contains|each)\b/i.test(lead);
  return isInLead || termsOf(naming).includes(stemOf(unit));
}

/** "min" in "min 5" is no unit, and neither is a lone letter. */
function isSpeltOut(word: string, names: ReadonlySet<string>): boolean {
  return word.length > 1 && word !== "min" && names.has(word);
}

function countBounds(clause: string, kind: "string" | "array", field: Field): StatedBound[] {
  if (NOT_EMPTY.test(clause)) return [{ keyword: "minimum", value: 1, after: "" }];
  const ranges = boundsIn(clause);
  const bounds = ranges.length > 0 ? ranges : exactCountIn(clause);
  if (/\b(each|per (?!call|request|batch)|every)\b/i.test(clause)) return [];
  if (kind === "string") {
    const isLength = /\blength\b/i.test(clause);
    return bounds.filter(({ after }) => CHARACTERS.test(after) || (isLength && after === ""));
  }
  const { items } = field.schema;
  const holdsNumbers = isJsonObject(items) && isNumeric(items);
  return bounds.filter(({ after }) => {
    const [unit = ""] = wordsOf(after);
    if (CHARACTERS.test(unit) || MEASURES.some((names) => names.has(unit))) return false;
    return unit === "" ? !holdsNumbers : !/^(for|on|words?|levels?|tokens)$/.test(unit);
  });
}

function offeredNumbers(text: string, { schema }: Field): number[] {
  const written = [...text.matchAll(OFFERED)].map((match) => numberOf(match[1] ?? match[2] ?? ""));
  return typeof schema.default === "number" ? [...written, schema.default] : written;
}

function admits({ keyword, value }: StatedBound, candidate: number): boolean {
  if (keyword === "minimum") return candidate >= value;
  if (keyword === "maximum") return candidate <= value;
  return keyword === "exclusiveMinimum" ? candidate > value : candidate < value;
}

/** Bounds that disagree describe cases, as in "1-3 is low, 4-6 is high", and state no rule. */
function keywordsFor(bounds: StatedBound[], kind: string): SchemaObject | undefined {
  const rule: Record<string, number> = {};
  for (const bound of bounds) {
    const [keyword, value] =
      kind === "number" ? [bound.keyword, bound.value] : asCount(bound, kind);
    if ((rule[keyword] ?? value) !== value || !Number.isFinite(value)) return undefined;
    if (kind !== "number" && !(Number.isSafeInteger(value) && value >= 0)) return undefined;
    rule[keyword] = value;
  }
  const values = (side: RegExp): number[] =>
    bounds.filter(({ keyword }) => side.test(keyword)).map(({ value }) => value);
  const isEmpty = Math.max(...values(/min/i)) > Math.min(...values(/max/i));
  return bounds.length === 0 || isEmpty ? undefined : rule;
}

function asCount({ keyword, value }: StatedBound, kind: string): [string, number] {
  const suffix = kind === "string" ? "Length" : "Items";
  const step = keyword.startsWith("exclusive") ? 1 : 0;
  return /min/i.test(keyword) ? [`min${suffix}`, value + step] : [`max${suffix}`, value - step];
}
