import { isJsonObject, type JsonValue } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { wordsOf } from "../../text/words.ts";
import { descriptionOf, isNumeric, typesOf } from "../places.ts";
import { isCategory, knownValuesOf } from "./choices.ts";
import { findComparison } from "./numbers.ts";
import { isList, isQuantity, thresholdOn } from "./quantities.ts";
import { withoutQuotes } from "./sentences.ts";
import type { Field } from "./statement.ts";

/** One field is absent, or is present and passes `test`. */
export interface Fact {
  field: Field;
  isAbsent?: boolean;
  test?: SchemaObject;
}

export const GIVEN =
  "(?:provided|set|specified|given|supplied|present|included|passed|sent|used|defined|filled(?: in)?)";
const PRESENT = new RegExp(`^(?:${GIVEN}|has a value|non-?empty|non-?null)?$`, "i");
const ABSENT = /^(?:omitted|absent|missing|unset|unspecified|left out|null|empty)$/i;
const COPULA =
  /^(?:(?:is|are|was|has been|have been|be)\b ?)?(?:also )?(not\b ?|n't ?|!= ?)?(?:also )?/i;
const EQUALS = /^(?:===?|=|:|equals?(?: to)?|set to|one of|in|either)(?![a-z]):? ?/i;
const BOOLEANS = new Map([
  ...["true", "enabled", "on", "yes"].map((word) => [word, true] as const),
  ...["false", "disabled", "off", "no"].map((word) => [word, false] as const),
]);

function isBoolean({ schema }: Field): boolean {
  return typesOf(schema).join() === "boolean";
}

/** To "set" a flag is to make it true. */
export function presenceOf(field: Field): Fact {
  return isBoolean(field) ? { field, test: { const: true } } : { field };
}

export function equalityTest(values: JsonValue[], isNegated: boolean): SchemaObject {
  const test: SchemaObject = values.length === 1 ? { const: values[0] ?? null } : { enum: values };
  return isNegated ? { not: test } : test;
}

/** Reads what is said of a field: "is set", "is not 'draft'", "exceeds 10,000". */
export function readPredicate(field: Field, text: string): Fact | undefined {
  const copula = COPULA.exec(text.trim().replace(/^isn't/i, "is not"));
  const isNegated = copula?.[1] !== undefined;
  const rest = (copula?.input ?? "").slice(copula?.[0].length);

  if (PRESENT.test(rest)) return isNegated ? { field, isAbsent: true } : presenceOf(field);
  if (ABSENT.test(rest)) return isNegated ? { field } : { field, isAbsent: true };

  const comparison = isQuantity(field) ? findComparison(rest) : undefined;
  if (comparison) {
    const { before, after } = comparison;
    const isWhole = /^(goes|set)?$/.test(before) && /^[\w%]*$/.test(after);
    return isWhole && !isNegated ? { field, test: thresholdOn(field, comparison) } : undefined;
  }
  const member = isList(field) ? /^(?:includes|contains) (.+)$/i.exec(rest)?.[1] : undefined;
  if (member !== undefined) {
    const item = {
      name: field.name,
      schema: isJsonObject(field.schema.items) ? field.schema.items : {},
    };
    const wanted = readValues(item, member, false);
    return wanted && { field, test: { type: "array", contains: equalityTest(wanted, false) } };
  }
  const values = readValues(field, rest.replace(EQUALS, ""), EQUALS.test(rest));
  return values && { field, test: equalityTest(values, isNegated) };
}

function readValues(field: Field, text: string, isExplicit: boolean): JsonValue[] | undefined {
  const known = knownValuesOf(field);
  const values = text
    .replace(/^[[({]|[\])}]$/g, "")
    .split(/,? or |, ?| ?[|/] ?/)
    .map((written) => readValue(field, written.replace(/^an? /, ""), known, isExplicit));
  return values.every((value) => value !== undefined) ? values : undefined;
}

function readValue(
  field: Field,
  written: string,
  known: JsonValue[],
  isExplicit: boolean,
): JsonValue | undefined {
  const text = withoutQuotes(written);
  if (isBoolean(field)) return BOOLEANS.get(text.toLowerCase());
  if (known.length > 0) {
    const spelling = (value: unknown): string => wordsOf(String(value)).join() || String(value);
    return known.find((value) => spelling(value) === spelling(text));
  }
  if (isNumeric(field.schema)) return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (typesOf(field.schema).some((type) => type !== "string")) return undefined;
  if (text !== written) return text;

  // In "when path is relative", the last word describes the value and is not the value.
  const isLiteral =
    isExplicit ||
    /^[A-Z_]+$/.test(text) ||
    isCategory(field.name) ||
    descriptionOf(field.schema).replace(/["`]/g, "'").includes(`'${text}'`);
  return isLiteral && /^[\w-]+$/.test(text) && !/^(un)?known$/.test(text) ? text : undefined;
}
