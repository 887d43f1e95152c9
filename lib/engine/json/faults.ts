import { LIMITS } from "../schema/limits.ts";
import { pathOfPointer } from "../text/field-path.ts";
import { shorten } from "../text/phrases.ts";
import { appendPointer, isWithinPointer } from "./pointer.ts";
import { JsonSyntaxError } from "./syntax-error.ts";

/** Something that `JSON.parse` loses without a word. It can stand as a violation. */
export type JsonFault = {
  pointer: string;
  code: "duplicate-key" | "inexact-number";
  message: string;
  offset: number;
  /** The number as it was written. */
  literal?: string;
};

interface Container {
  /** The key or index being read. */
  segment: string | number;
  keys: Set<string> | undefined;
}

const DIGITS_ALWAYS_KEPT = 15;
/** Other languages print a double with 17 digits, where JavaScript would use fewer. */
const DIGITS_OF_A_DOUBLE = 17;
const NUMBER = /[\d.eE+-]+/y;

/** Scans JSON text for duplicate keys and rounded numbers. Throws when it is nested too deeply. */
export function findJsonFaults(text: string): JsonFault[] {
  const faults: JsonFault[] = [];
  const open: Container[] = [];
  let container: Container | undefined;
  let expectsKey = false;
  let faultCharacters = 0;

  const report = (code: JsonFault["code"], offset: number, literal?: string): void => {
    const pointer = appendPointer("", ...open.map(({ segment }) => segment));
    const fault = withMessage({ pointer, code, offset, literal });
    faults.push(fault);
    faultCharacters += pointer.length + fault.message.length;
    if (faults.length > LIMITS.textFaults || faultCharacters > LIMITS.textFaultCharacters) {
      const [first = fault] = faults;
      const reason = `${first.message} The text has too many such faults to be read.`;
      throw new JsonSyntaxError(reason, text, first.offset);
    }
  };

  for (let offset = 0; offset < text.length; offset++) {
    const character = text.charAt(offset);
    if (character === '"') {
      const end = endOfString(text, offset);
      if (expectsKey && container?.keys) {
        const key = keyBetween(text, offset, end);
        container.segment = key;
        if (container.keys.has(key)) report("duplicate-key", offset);
        container.keys.add(key);
        expectsKey = false;
      }
      offset = end;
    } else if (character === ",") {
      expectsKey = container?.keys !== undefined;
      if (typeof container?.segment === "number") container.segment++;
    } else if (character === "{" || character === "[") {
      expectsKey = character === "{";
      container = expectsKey ? { segment: "", keys: new Set() } : { segment: 0, keys: undefined };
      if (open.push(container) > LIMITS.valueDepth) throw tooDeep(text, offset);
    } else if (character === "}" || character === "]") {
      open.pop();
      container = open.at(-1);
    } else if (character === "-" || (character >= "0" && character <= "9")) {
      NUMBER.lastIndex = offset;
      NUMBER.test(text);
      const literal = text.slice(offset, NUMBER.lastIndex);
      if (losesDigits(literal)) report("inexact-number", offset, literal);
      offset += literal.length - 1;
    }
  }
  return faults;
}

export function tooDeep(text: string, offset: number): JsonSyntaxError {
  const reason = `The JSON is nested more than ${LIMITS.valueDepth} levels deep.`;
  return new JsonSyntaxError(reason, text, offset);
}

/** The faults inside one part of a document, with pointers and messages relative to that part. */
export function faultsWithin(faults: readonly JsonFault[], pointer: string): JsonFault[] {
  return faults
    .filter((fault) => isWithinPointer(fault.pointer, pointer))
    .map((fault) => withMessage({ ...fault, pointer: fault.pointer.slice(pointer.length) }));
}

function withMessage(fault: Omit<JsonFault, "message">): JsonFault {
  const field = pathOfPointer(fault.pointer) || "The value";
  if (fault.literal === undefined) {
    return { ...fault, message: `${field} is given more than once; give it only once.` };
  }
  const reason = /^-?\d+$/.test(fault.literal)
    ? `is beyond the safe integer range of ±${Number.MAX_SAFE_INTEGER}`
    : "has more digits or a wider range than a JSON number can keep";
  const literal = shorten(fault.literal, 40);
  return { ...fault, message: `${field} is ${literal}, which ${reason} and would be rounded.` };
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

function keyBetween(text: string, start: number, end: number): string {
  const written = text.slice(start + 1, end);
  return written.includes("\\") ? JSON.parse(`"${written}"`) : written;
}

function significantDigits(literal: string): string {
  const [mantissa = ""] = literal.split(/e/i);
  const digits = mantissa.replace(/[-.]/g, "").replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}

function losesDigits(literal: string): boolean {
  const hasExponent = literal.includes("e") || literal.includes("E");
  if (literal.length <= DIGITS_ALWAYS_KEPT && !hasExponent) return false;
  const value = Number(literal);
  if (!Number.isFinite(value)) return true;
  const digits = significantDigits(literal);
  if (digits === significantDigits(String(value))) return false;
  return digits.length > DIGITS_OF_A_DOUBLE || Number.isInteger(value);
}
