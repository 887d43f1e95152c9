import type { Format } from "../../schema/formats.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import { textFor } from "./names.ts";
import type { Place } from "./place.ts";

interface TextRules {
  lengths: { min: number; max: number };
  formats: readonly Format[];
  /** Whether a pattern or a format has a say, for or against. */
  isShaped: boolean;
}

/** A whole document in an example would bury the break that a witness shows. */
const LONGEST_EXAMPLE = 200;
const KEYS = ["extra", "other", "note", "x"];
const TEXTS = ["example", "some text", "other"];
/** Common shapes of text. One that fits a pattern reads better than what an automaton spells. */
const SHAPES = [
  ...["Example", "EXAMPLE", "my-example", "my_example", "example1", "USD", "US", "en-US"],
  ...["12345", "25.00", "1.2.0", "1.2.0-beta", "#336699", "+12025550123", "acme/website"],
  ...["2025-01-31", "2025-02-30", "09:30", "2025-01-31T09:30:00Z", "2025-01-31T09:30:00"],
  ...["user@example.com", "user@example.org", "user@example", "example.com", "/path/to/page"],
  ...["https://example.com/page", "http://example.com/page", "ftp://example.com/file"],
  ...["123e4567-e89b-42d3-a456-426614174000", "2025-01-31t09:30:00z", "two\nlines", " ", ""],
];

/** Strings that a person might write at a place, the likeliest first. Not all of them are valid. */
export function* naturalTexts(place: Place, rules: TextRules): Generator<string> {
  const { lengths, formats, isShaped } = rules;
  const examples = place.examples.filter((example) => typeof example === "string");
  yield* examples.filter(({ length }) => length <= LONGEST_EXAMPLE);
  for (const { samples } of formats) yield* samples.slice(0, 1);
  const beginnings = examples
    .slice(0, 1)
    .map((text) => text.slice(0, LONGEST_EXAMPLE).toWellFormed());
  const texts = place.isKey ? KEYS : [...beginnings, textFor(place.name), ...TEXTS];
  if (lengths.min > SEARCH_LIMITS.stringLength) return;
  for (const text of texts) yield fitted(text, lengths);
  if (isShaped) yield* SHAPES;
  for (const { samples } of formats) yield* samples.map((sample) => fitted(sample, lengths));
}

function fitted(text: string, { min, max }: TextRules["lengths"]): string {
  const letters = [...text];
  if (letters.length >= min) return letters.slice(0, max).join("");
  return text + "x".repeat(min - letters.length);
}
