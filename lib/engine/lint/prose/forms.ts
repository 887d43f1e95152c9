import { SchemaError } from "../../schema/error.ts";
import { lowerSchema } from "../../schema/lower.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { termsOf } from "../../text/words.ts";
import { typesOf, valuesOf } from "../places.ts";
import { sentencesOf } from "./sentences.ts";
import type { Field, Statement } from "./statement.ts";

/** Only a closing "must" counts. A form that is merely mentioned is as often advice. */
const DEMAND = /\bmust (be|match|start with|begin with) (.+?)[.;]?$/i;
/** The word before "must", where it may name something other than the field. */
const SUBJECT =
  /(?!\b(?:it|this|and|but|which|that|value|string|field|parameter|argument) )\b(\w+)'? must\b/i;
/** "The date must…" names the field by its kind, whatever it is called. */
const KIND_AS_SUBJECT = /^(?:the )?(?:date|format|id|identifier|input|text|number) must\b/i;
const CONDITIONAL = /\b(?:if|when|unless|for|or)\b/i;
const FORMATS: [RegExp, string][] = [
  [/^(?:an? )?(?:valid )?e-?mail(?: address)?$/i, "email"],
  [/^(?:an? )?(?:valid |plain )?UUID(?: \(.*\))?$/i, "uuid"],
  [/^(?:a date )?(?:in |formatted as )?(?:the )?(?:format )?'?YYYY-MM-DD'?(?: format)?$/, "date"],
];

/** "Must be true", "must be a whole number", "must be a UUID" and "must start with 'SKU-'". */
export function readForms(text: string, field: Field): Statement[] {
  if (!/must/i.test(text) || valuesOf(field.schema).length > 0) return [];
  return sentencesOf(text).flatMap((quote): Statement[] => {
    const [, verb = "", rest = ""] = DEMAND.exec(quote) ?? [];
    if (verb === "" || CONDITIONAL.test(quote) || isOfAnother(quote, field)) return [];
    const rule = ruleFor(verb.toLowerCase(), rest, field);
    return rule ? [{ kind: "range", quote, rule }] : [];
  });
}

/** On `order_id`, "the order must be set to 'paid'" says nothing of the identifier. */
function isOfAnother(sentence: string, { name }: Field): boolean {
  if (KIND_AS_SUBJECT.test(sentence)) return false;
  const subject = termsOf(SUBJECT.exec(sentence)?.[1] ?? "").at(-1);
  return subject !== undefined && subject !== termsOf(name).at(-1);
}

function ruleFor(verb: string, rest: string, { schema }: Field): SchemaObject | undefined {
  const type = typesOf(schema).join();
  if (type === "boolean") {
    const isDemanded = /^(?:set to )?'?true'?$/.test(rest) && schema.default !== false;
    return isDemanded ? { enum: [true] } : undefined;
  }
  if (type === "number") {
    return /^(?:a whole number|an integer)$/.test(rest) ? { multipleOf: 1 } : undefined;
  }
  // An author's own pattern stands for the form, even where it is looser.
  if (type !== "string" || schema.pattern !== undefined || schema.format !== undefined) return;
  if (verb === "be") {
    const [, only] = /^set to '([\w-]+)'(?: [–—-] .*)?$/.exec(rest) ?? [];
    if (only) return (schema.default ?? only) === only ? { enum: [only] } : undefined;
    const [, format] = FORMATS.find(([wording]) => wording.test(rest)) ?? [];
    return format ? { format } : undefined;
  }
  if (verb === "match") {
    const [, pattern] = /^(?:the )?(?:pattern |regex )?'?(\^[^' ]+\$)'?$/.exec(rest) ?? [];
    return pattern && compiles(pattern) ? { pattern } : undefined;
  }
  const [, quoted, bare] = /^(?:'([\w-]+)'|(\w+[_-]))$/.exec(rest) ?? [];
  return (quoted ?? bare) ? { pattern: `^${quoted ?? bare}` } : undefined;
}

function compiles(pattern: string): boolean {
  try {
    lowerSchema({ pattern });
    return true;
  } catch (error) {
    if (error instanceof SchemaError) return false;
    throw error;
  }
}
