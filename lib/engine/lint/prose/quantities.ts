import { isJsonObject } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { wordsOf } from "../../text/words.ts";
import { descriptionOf, isNumeric, propertiesOf, typesOf } from "../places.ts";
import type { Comparison } from "./numbers.ts";
import type { Field } from "./statement.ts";

const MINOR_UNITS = /\b(?:cents|pence|minor|smallest (?:currency )?unit)\b/;
const MAJOR_UNITS = /[$€£] ?\d|\d ?(?:dollars|euros|pounds|USD|EUR|GBP)\b(?! cents)/;

/** A number that a text gives for a field, in the field's unit: "$5" is 500 for `amount_cents`. */
export function inUnitsOf({ name, schema }: Field, value: number, text: string): number {
  if (!MAJOR_UNITS.test(text)) return value;
  const isMinor = MINOR_UNITS.test(wordsOf(`${name} ${descriptionOf(schema)}`).join(" "));
  return isMinor ? Math.round(value * 100) : value;
}

/** The number inside an object such as `{amount, currency}`. */
function amountIn({ schema }: Field): Field | undefined {
  const [only, ...others] = Object.entries(propertiesOf(schema)).flatMap(([name, member]) =>
    isJsonObject(member) && isNumeric(member) ? [{ name, schema: member }] : [],
  );
  return only && others.length === 0 && /amount|value/i.test(only.name) ? only : undefined;
}

export function isQuantity(field: Field): boolean {
  return isNumeric(field.schema) || amountIn(field) !== undefined;
}

export function isList({ schema }: Field): boolean {
  return typesOf(schema).join() === "array";
}

/** A comparison as a test on a number, on the number that an object wraps, or on a list's size. */
export function thresholdOn(field: Field, comparison: Comparison): SchemaObject {
  const { keyword, value, written } = comparison;
  if (isList(field)) {
    const isStrict = keyword.startsWith("exclusive");
    return /min/i.test(keyword)
      ? {
          type: "array",
          minItems: Math.max(0, isStrict ? Math.floor(value) + 1 : Math.ceil(value)),
        }
      : {
          type: "array",
          maxItems: Math.max(0, isStrict ? Math.ceil(value) - 1 : Math.floor(value)),
        };
  }
  const inner = amountIn(field);
  if (!inner) return { type: "number", [keyword]: inUnitsOf(field, value, written) };
  const properties = { [inner.name]: thresholdOn(inner, comparison) };
  return { type: "object", properties, required: [inner.name] };
}
