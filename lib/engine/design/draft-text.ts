import { mergeJson } from "../json/merge.ts";
import { JsonSyntaxError, parseJson } from "../json/parse.ts";
import type { JsonValue } from "../json/value.ts";
import { rewriteDocument } from "./document-text.ts";

export type Reading =
  { value: JsonValue; error?: undefined } | { value?: undefined; error: JsonSyntaxError };

/** An editor's text is half typed most of the time, so failing to parse is an ordinary outcome. */
export function readText(text: string): Reading {
  try {
    return { value: parseJson(text) };
  } catch (error) {
    if (error instanceof JsonSyntaxError) return { error };
    throw error;
  }
}

/** Joins two edits of one text. Undefined when they clash, or when one that matters is half typed. */
export function mergeTexts(base: string, ours: string, theirs: string): string | undefined {
  if (ours === base) return theirs;
  if (theirs === base || theirs === ours) return ours;
  const [baseValue, ourValue, theirValue] = [base, ours, theirs].map(
    (text) => readText(text).value,
  );
  if (baseValue === undefined || ourValue === undefined || theirValue === undefined)
    return undefined;
  const { value, conflicts } = mergeJson(baseValue, ourValue, theirValue);
  return conflicts.length > 0 ? undefined : rewriteDocument(ours, ourValue, value ?? null);
}
