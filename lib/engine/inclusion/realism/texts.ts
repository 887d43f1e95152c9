import type { Format } from "../../schema/formats.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import { textFor } from "./names.ts";
import type { Place } from "./place.ts";

interface TextRules {
  lengths: { min: number; max: number };
  formats: readonly Format[];
}

const KEYS = ["extra", "other", "note", "x"];
const TEXTS = ["example", "some text", "other"];

/** Strings that a person might write at a place, the likeliest first. Not all of them are valid. */
export function* naturalTexts(place: Place, { lengths, formats }: TextRules): Generator<string> {
  const examples = place.examples.filter((example) => typeof example === "string");
  yield* examples;
  for (const { samples } of formats) yield* samples;
  const texts = place.isKey ? KEYS : [...examples.slice(0, 1), textFor(place.name), ...TEXTS];
  if (lengths.min > SEARCH_LIMITS.stringLength) return;
  for (const text of texts) yield fitted(text, lengths);
}

function fitted(text: string, { min, max }: TextRules["lengths"]): string {
  const letters = [...text];
  if (letters.length >= min) return letters.slice(0, max).join("");
  return text + "x".repeat(min - letters.length);
}
