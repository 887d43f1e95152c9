import { getOwn, type JsonObject, type JsonValue, jsonTypeOf } from "../../json/value.ts";
import { Meter } from "../../schema/meter.ts";
import type { Pattern } from "../../schema/pattern.ts";
import { findDuplicate } from "../../validate/equality.ts";
import { codePointLength } from "../../validate/evaluate.ts";
import type { Scalar, Term } from "./terms.ts";

/** Whether a value passes a term. The search asks this of each value that it proposes. */
export function holds(term: Term, value: JsonValue, meter: Meter): boolean {
  meter.spend(1);
  if (term.lastValue === value) return term.lastVerdict;
  const verdict = evaluate(term, value, meter);
  term.lastValue = value;
  term.lastVerdict = verdict;
  return verdict;
}

function evaluate(term: Term, value: JsonValue, meter: Meter): boolean {
  if ("on" in term && term.on !== jsonTypeOf(value)) return true;
  switch (term.kind) {
    case "and":
      return term.members.every((member) => holds(member, value, meter));
    case "not":
      return !holds(term.member, value, meter);
    case "exactlyOne":
      return term.members.filter((member) => holds(member, value, meter)).length === 1;
    case "recursion":
      return holds(term.target, value, meter);
    case "type":
      return term.type === jsonTypeOf(value);
    case "values":
      return term.values.has(value as Scalar);
    case "minimum":
      return term.isExclusive ? (value as number) > term.limit : (value as number) >= term.limit;
    case "maximum":
      return term.isExclusive ? (value as number) < term.limit : (value as number) <= term.limit;
    case "multipleOf":
      return term.test(value as number);
    case "minSize":
      return sizeOf(value, meter) >= term.limit;
    case "maxSize":
      return sizeOf(value, meter) <= term.limit;
    case "pattern":
      return matches(term.pattern, value as string, meter);
    case "format":
      meter.spend(4 + ((value as string).length >> 3));
      return term.format.test(value as string);
    case "field": {
      const member = getOwn(value as JsonObject, term.key);
      return member === undefined || holds(term.value, member, meter);
    }
    case "everyField":
      return Object.entries(value as JsonObject).every(
        ([key, member]) => !holds(term.keys, key, meter) || holds(term.value, member, meter),
      );
    case "item": {
      const item = (value as JsonValue[])[term.index];
      return item === undefined || holds(term.value, item, meter);
    }
    case "fewItems": {
      const items = (value as JsonValue[]).slice(term.from);
      return items.filter((item) => holds(term.value, item, meter)).length <= term.limit;
    }
    case "unique":
      return findDuplicate(value as JsonValue[], meter) === undefined;
  }
}

/** A pattern runs as it does in validation, with a payload's steps. Ours are worth more. */
function matches(pattern: Pattern, text: string, meter: Meter): boolean {
  const own = new Meter();
  const allowed = own.remaining;
  const verdict = pattern.test(text, own);
  meter.spend(4 + ((allowed - own.remaining) >> 3));
  return verdict;
}

function sizeOf(value: JsonValue, meter: Meter): number {
  if (Array.isArray(value)) return value.length;
  if (typeof value !== "string") return Object.keys(value as JsonObject).length;
  meter.spend(value.length >> 6);
  return codePointLength(value);
}
