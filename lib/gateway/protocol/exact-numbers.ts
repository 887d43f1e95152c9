import { randomBytes } from "node:crypto";
import type { JsonValue } from "../../engine/json/value.ts";

// A server may return a 64-bit id, which JSON.parse would round. Such numbers cross the gateway
// as strings that begin with a marker nobody outside can know, and are written back digit for digit.
const MARKER = randomBytes(9).toString("hex");
const MARKED_NUMBER = new RegExp(`"${MARKER}([^"]+)"`, "g");

/** Sixteen digits, or an exponent of three: any other number keeps its value in a double. */
const LONG_NUMBER = /-?\d(?:[\d.]{15}|[\d.]{0,15}[eE][+-]?\d{3})[\d.eE+-]*/;
const MAY_HOLD_LONG_NUMBER = new RegExp(`[:,[]\\s*${LONG_NUMBER.source}`);
/** A pattern for a whole string would overflow the stack on one with millions of escapes. */
const ESCAPE_QUOTE_OR_LONG_NUMBER = new RegExp(`\\\\.|"|${LONG_NUMBER.source}`, "g");

/** The same document as `parsed`, in a form that `serialize` writes with every digit of `text`. */
export function withExactNumbers<T extends JsonValue>(text: string, parsed: T): T {
  if (!MAY_HOLD_LONG_NUMBER.test(text)) return parsed;
  let marked = "";
  let copiedTo = 0;
  let isInString = false;
  for (const { 0: token, index } of text.matchAll(ESCAPE_QUOTE_OR_LONG_NUMBER)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString && String(Number(token)) !== token) {
      marked += `${text.slice(copiedTo, index)}"${MARKER}${token}"`;
      copiedTo = index + token.length;
    }
  }
  return copiedTo === 0 ? parsed : JSON.parse(marked + text.slice(copiedTo));
}

export function serialize(value: JsonValue): string {
  const text = JSON.stringify(value);
  return text.includes(MARKER) ? text.replace(MARKED_NUMBER, "$1") : text;
}
