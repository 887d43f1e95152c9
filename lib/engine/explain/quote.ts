import { escapeInvisibleInJson } from "../text/invisible.ts";
import { excerptOf, listOf } from "../text/phrases.ts";

const LONGEST_QUOTE = 48;
const LONGEST_LIST = 240;
const BEYOND_PLAIN_ASCII = /[^ -~]/;

/** A value in a sentence: short, with its invisible characters spelt out. */
export function quote(value: unknown): string {
  const json = excerptOf(
    typeof value === "string" ? value.slice(0, LONGEST_QUOTE) : value,
    LONGEST_QUOTE,
  );
  return BEYOND_PLAIN_ASCII.test(json) ? escapeInvisibleInJson(json) : json;
}

/** What a caller sent. Containers are only named, and so is a number that may have been rounded. */
export function quoteGiven(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (typeof value === "object" && value !== null) return "an object";
  return isUnsafeInteger(value) ? "a number beyond the safe integer range" : quote(value);
}

export function isUnsafeInteger(value: unknown): boolean {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** As many items as fit in a sentence; the rest are counted. */
export function boundedList(items: readonly string[], joiner: "and" | "or"): string {
  let [count, length] = [0, 0];
  for (; count < items.length && length < LONGEST_LIST; count++) {
    length += (items[count]?.length ?? 0) + 2;
  }
  return listOf(items, joiner, count + 1 === items.length ? items.length : count);
}
