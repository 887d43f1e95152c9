import { randomUUID } from "node:crypto";
import type { JsonValue } from "../../engine/json/value.ts";

// A server may return a 64-bit id, which JSON.parse would round. Such numbers cross the gateway
// as strings that begin with a marker nobody outside can know, and are written back digit for digit.
const MARKER = randomUUID();
const MARKED_NUMBER = new RegExp(`"${MARKER}([^"]+)"`, "g");

const MAY_HOLD_LONG_NUMBER = /[:,[]\s*-?\d(?:[\d.]{15}|[\d.]*[eE])/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_NUMBER = /^-?\d(?:[\d.]{15}|[\d.]*[eE])/;

/** The same document as `parsed`, in a form that `serialize` writes with every digit of `text`. */
export function withExactNumbers<T extends JsonValue>(text: string, parsed: T): T {
  if (!MAY_HOLD_LONG_NUMBER.test(text)) return parsed;
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    LONG_NUMBER.test(token) && String(Number(token)) !== token ? `"${MARKER}${token}"` : token,
  );
  return marked.length === text.length ? parsed : JSON.parse(marked);
}

export function serialize(value: JsonValue): string {
  const text = JSON.stringify(value);
  return text.includes(MARKER) ? text.replace(MARKED_NUMBER, "$1") : text;
}
