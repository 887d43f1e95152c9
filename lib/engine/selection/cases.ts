import type { Contract } from "../contract/types.ts";
import { isJsonObject } from "../json/value.ts";
import type { SelectionCase } from "./types.ts";

/** Phrases that ask for the same thing, or for the same thing at another time. */
const NEARBY_PHRASES = [
  ["today", "this morning", "yesterday"],
  ["this week", "last week", "the past few days"],
  ["this month", "last month", "the past few weeks"],
  ["latest", "most recent", "newest"],
].map((phrases) => ({ phrases, pattern: new RegExp(`\\b(${phrases.join("|")})\\b`, "i") }));

function nearbyWordingsOf(text: string): string[] {
  return NEARBY_PHRASES.flatMap(({ phrases, pattern }) => {
    const used = pattern.exec(text)?.[0].toLowerCase();
    if (used === undefined) return [];
    return phrases.filter((phrase) => phrase !== used).map((other) => text.replace(pattern, other));
  });
}

/** A contract's prompts, and the nearby wordings of those that should select it. */
export function casesOf({ name: tool, prompts }: Contract): SelectionCase[] {
  const written = (Array.isArray(prompts) ? prompts : []).flatMap((prompt, index) => {
    if (!isJsonObject(prompt) || typeof prompt.text !== "string") return [];
    const pointer = `/prompts/${index}`;
    return [{ tool, pointer, text: prompt.text, selects: prompt.selects !== false }];
  });
  const seen = new Set(written.map(({ text }) => text.toLowerCase()));
  const isNew = (text: string): boolean => seen.size < seen.add(text.toLowerCase()).size;
  const nearby = written
    .filter(({ selects }) => selects)
    .flatMap((prompt) =>
      nearbyWordingsOf(prompt.text)
        .filter(isNew)
        .map((text) => ({ ...prompt, text, rewordedFrom: prompt.text })),
    );
  return [...written, ...nearby];
}
