import type { Format } from "../../schema/formats.ts";
import type { Pattern } from "../../schema/pattern.ts";
import { excerptOf } from "../../text/phrases.ts";
import { atomOf, type Term } from "../formula/terms.ts";
import { automatonOfWords } from "../patterns/automaton.ts";
import { findText } from "../patterns/find-text.ts";
import { boundsOfFormat } from "../patterns/format-bounds.ts";
import type { Place } from "../realism/place.ts";
import { naturalTexts } from "../realism/texts.ts";
import { found, NONE, TOO_LARGE, unknown } from "../results.ts";
import type { SearchResult } from "../types.ts";
import { excludedBy, type Sizes, type SolverContext, sizesOf } from "./context.ts";
import { passesAll } from "./scalars.ts";

type Side = { patterns: Pattern[]; formats: Format[] };

interface StringRules {
  lengths: Sizes;
  wanted: Side;
  denied: Side;
  excluded: string[];
}

/**
 * Backreferences and some formats are not regular, so their automata only bound them. A `generous`
 * search covers every true solution, and finding nothing is a proof. The others cover only true
 * solutions, and what they find is right.
 */
type Reading = "generous" | "typical" | "strict";

/** Strings to try from a generous search, before it is taken to be guessing. */
const MOST_GUESSES = 12;

export function solveString(
  literals: readonly Term[],
  place: Place,
  context: SolverContext,
): SearchResult {
  const rules = rulesOf(literals);
  const { lengths, wanted, denied } = rules;
  if (lengths.min > lengths.max || wanted.formats.some((format) => isDenied(format, denied))) {
    return NONE;
  }
  if (lengths.min > context.style.largest.string) return TOO_LARGE;
  const passes = (text: string): boolean => passesAll(literals, text, context);
  const isShaped = [wanted, denied].some((side) => side.patterns.length + side.formats.length > 0);
  for (const text of naturalTexts(place, { lengths, formats: wanted.formats, isShaped })) {
    context.meter.spend(4 + (text.length >> 4));
    if (passes(text)) return found(text);
  }

  let guess = search(rules, "generous", context);
  if (guess.outcome === "none") return guess;
  const isSettled = guess.outcome === "found" && passes(guess.value);
  const readings: Reading[] = wanted.formats.length > 0 ? ["typical"] : [];
  for (const reading of isSettled ? readings : [...readings, "strict" as const]) {
    const result = search(rules, reading, context);
    if (result.outcome === "found" && passes(result.value)) return result;
  }
  for (let count = 0; count < MOST_GUESSES; count++) {
    if (guess.outcome !== "found" || passes(guess.value)) return guess;
    rules.excluded.push(guess.value);
    guess = search(rules, "generous", context);
  }
  return unknown(`Strings cannot be compared exactly under ${inexactRuleOf(rules)}.`);
}

function rulesOf(literals: readonly Term[]): StringRules {
  const rules: StringRules = {
    lengths: sizesOf(literals),
    wanted: { patterns: [], formats: [] },
    denied: { patterns: [], formats: [] },
    excluded: excludedBy(literals) as string[],
  };
  for (const literal of literals) {
    const atom = atomOf(literal);
    const side = atom === literal ? rules.wanted : rules.denied;
    if (atom.kind === "pattern") side.patterns.push(atom.pattern);
    if (atom.kind === "format") side.formats.push(atom.format);
  }
  for (const { name } of rules.wanted.formats) {
    rules.lengths.max = Math.min(rules.lengths.max, boundsOfFormat(name).maxLength);
  }
  return rules;
}

function isDenied(format: Format, denied: Side): boolean {
  const { within } = boundsOfFormat(format.name);
  return denied.formats.some(({ name }) => within.includes(name));
}

function search(
  { lengths, wanted, denied, excluded }: StringRules,
  reading: Reading,
  context: SolverContext,
): SearchResult<string> {
  const [inside, outside] =
    reading === "generous" ? (["upper", "lower"] as const) : (["lower", "upper"] as const);
  const ofFormat = ({ name }: Format, bound: "upper" | "lower" | "typical") =>
    context.automatonOf(boundsOfFormat(name)[bound], "upper");
  const accepted = [
    ...wanted.patterns.map(({ source }) => context.automatonOf(source, inside)),
    ...wanted.formats.map((format) => ofFormat(format, reading === "typical" ? reading : inside)),
  ];
  const rejected = [
    ...denied.patterns.map(({ source }) => context.automatonOf(source, outside)),
    ...denied.formats.map((format) => ofFormat(format, outside)),
  ];
  if (excluded.length > 0) rejected.push(automatonOfWords(excluded, context.meter));
  const query = { accepted, rejected, minLength: lengths.min, maxLength: lengths.max };
  return findText(query, context.meter);
}

function inexactRuleOf({ wanted, denied }: StringRules): string {
  const patterns = [...wanted.patterns, ...denied.patterns];
  const repeating = patterns.find(({ source }) => /\\[1-9k]/.test(source));
  const [format] = [...denied.formats, ...wanted.formats];
  if (format && !repeating) return `the format ${format.name}`;
  return `the pattern ${excerptOf((repeating ?? patterns[0])?.written)}`;
}
