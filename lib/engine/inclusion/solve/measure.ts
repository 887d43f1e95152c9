import type { JsonValue } from "../../json/value.ts";

/**
 * About how many characters a value's JSON has. Built values share their parts, so one that takes
 * little memory can still be far too long to write out.
 */
export function lengthAsJson(value: JsonValue, known: Map<object, number>): number {
  if (typeof value === "string") return value.length + 3;
  if (typeof value !== "object" || value === null) return 4;
  let length = known.get(value);
  if (length === undefined) {
    length = Array.isArray(value) ? 2 : 2 + Object.keys(value).join('"": ').length;
    for (const member of Object.values(value)) length += lengthAsJson(member, known);
    known.set(value, length);
  }
  return length;
}
