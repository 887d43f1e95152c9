import type { CoreNode } from "../schema/core.ts";
import { FORMATS, type Format } from "../schema/formats.ts";
import { allowsType, coreTypeOf, typesOf } from "../schema/shape.ts";
import type { Draft } from "./report.ts";
import type { Visit } from "./visit.ts";

// The ways in which models usually get a value wrong, each with what mends it.

const SCALAR_TEXT = /^(?:true|false|null|-?(?:0|[1-9]\d{0,15})(?:\.\d{1,20})?)$/;
const PYTHON_WORDS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);
const LONGEST_MENDED = 2_000;

/** What would make a value of the wrong type pass, where brackets or quotes are all it takes. */
export function mendOfType({ value, evaluator }: Visit, node: CoreNode): string | undefined {
  const passes = (mended: unknown): boolean => evaluator.accepts(node, mended);
  if (value === null) return undefined;
  if (Array.isArray(value)) {
    return value.length === 1 && passes(value[0]) ? "send the item itself, without [ ]" : undefined;
  }
  if (typesOf(node)?.includes("array")) {
    const isList =
      typeof value === "string" && value.length <= LONGEST_MENDED && value.includes(",");
    if (isList && passes(value.split(/, */))) return "put each item in its own quotes, inside [ ]";
    if (passes([value])) return "put even a single item in [ ]";
  }
  const isBare = typeof value === "number" || typeof value === "boolean";
  return isBare && passes(String(value)) ? "put it in quotes" : undefined;
}

/** What is wrong with a text that looks as if it had the format. */
export function flawOfFormat({ name, test }: Format, text: string): string | undefined {
  if (name.startsWith("date") && /^\d{4}-\d\d-\d\d/.test(text)) {
    return FORMATS.get("date")?.test(text.slice(0, 10)) ? undefined : "there is no such day";
  }
  const isUnencoded =
    name === "uri" && text.length <= LONGEST_MENDED && test(encodeURI(text.toWellFormed()));
  return isUnencoded ? "percent-encode its spaces and other special characters" : undefined;
}

/** Models send null or "" for an optional field that they have no value for. */
export function withBlankNoted(draft: Draft, { isNeedlessBlank }: Visit): Draft {
  if (!isNeedlessBlank || draft.code === "forbidden") return draft;
  return { ...draft, detail: "to give no value, leave the field out" };
}

/** Calls JSON that was sent as a string by its name, when what it holds is of a type that is wanted. */
export function withJsonTextNoted(draft: Draft, node: CoreNode, value: unknown): Draft {
  const types = typesOf(node);
  if (typeof value !== "string" || types === undefined) return draft;
  const scalar = PYTHON_WORDS.get(value) ?? value;
  if (SCALAR_TEXT.test(scalar)) {
    if (draft.suggestion || !allowsType(types, coreTypeOf(JSON.parse(scalar)))) return draft;
    return { ...draft, detail: `send ${scalar === value ? "it" : scalar} without quotes` };
  }
  const type = containerIn(value);
  if (type === undefined || !types.includes(type)) return draft;
  const detail = `it is JSON text sent as a string, so send the ${type} itself, without quotes around it`;
  return { ...draft, code: "json-string", contrast: "not a string", detail };
}

/** Only the ends are read: text that was meant as JSON is the same mistake even if it is malformed. */
function containerIn(text: string): "object" | "array" | undefined {
  const trimmed = text.trim();
  if (trimmed.startsWith("{") && trimmed.endsWith("}")) return "object";
  return trimmed.startsWith("[") && trimmed.endsWith("]") ? "array" : undefined;
}
