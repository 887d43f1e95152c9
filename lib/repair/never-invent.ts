import { getAtPointer, isWithinPointer } from "../engine/json/pointer.ts";
import { isJsonObject, type JsonObject } from "../engine/json/value.ts";
import type { Failure } from "./failure.ts";

// A value counts only where it stands whole: "7K4" is not in "CMP-7K4Q", and neither is "7K4Q".
// Scripts written without spaces may touch it, so only Latin letters and digits continue a word.
const WORD = "[\\p{Script=Latin}\\d]";
const NOT_CONTINUING = `(?<!${WORD}[-_.]?)`;
const NOT_CONTINUED = `(?![-_.]?${WORD})`;
const WORD_START = new RegExp(NOT_CONTINUING, "uy");
const WORD_END = new RegExp(NOT_CONTINUED, "uy");
const WRITTEN_NUMBER = new RegExp(
  `${NOT_CONTINUING}-?(?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?${NOT_CONTINUED}`,
  "gu",
);

/** The pointers at which `values` holds something that appears nowhere in the context. */
export function findInvented(values: JsonObject, pointers: string[], context: unknown): string[] {
  const text = pointers.length > 0 ? partsOf(context).join("\n").toLowerCase() : "";
  return pointers.filter((pointer) =>
    leavesOf(getAtPointer(values, pointer)).some((leaf) => !appearsIn(text, leaf)),
  );
}

/** The pointers of never-invent values that the failure is about. */
export function findDisputed({ violations = [] }: Failure, pointers: string[]): string[] {
  return pointers.filter((pointer) =>
    violations.some((violation) => isWithinPointer(violation.pointer, pointer)),
  );
}

/** The pointers of never-invent values that the failure demands, and `values` still lacks. */
export function findUnsupplied(values: JsonObject, failure: Failure, pointers: string[]): string[] {
  const demands = failure.violations?.filter(({ code }) => code === "required");
  return findDisputed({ ...failure, violations: demands }, pointers).filter(
    (pointer) => getAtPointer(values, pointer) == null,
  );
}

function leavesOf(value: unknown): unknown[] {
  if (value === null || value === undefined) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [value];
}

/** Keys count too: a tool's result may list its records under their ids. */
function partsOf(context: unknown): unknown[] {
  if (!isJsonObject(context)) return Array.isArray(context) ? context.flatMap(partsOf) : [context];
  return Object.entries(context).flatMap(partsOf);
}

function appearsIn(text: string, value: unknown): boolean {
  if (typeof value === "number") {
    const written = text.match(WRITTEN_NUMBER) ?? [];
    return written.some((number) => Number(number.replaceAll(",", "")) === value);
  }
  const wanted = String(value).toLowerCase();
  if (wanted.trim() === "") return false;
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1)) {
    WORD_START.lastIndex = start;
    WORD_END.lastIndex = start + wanted.length;
    if (WORD_START.test(text) && WORD_END.test(text)) return true;
  }
  return false;
}
