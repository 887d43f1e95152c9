import type { CoreType } from "../../schema/core.ts";
import { listOf } from "../../text/phrases.ts";
import { capitalise } from "../../text/words.ts";
import { type Both, code } from "../change.ts";
import { ALL_TYPES } from "./nodes.ts";
import type { Place, Walk } from "./place.ts";

/** How a sentence names the value at a path. */
export function subjectOf({ side, typeName }: Walk, path: string): string {
  if (typeName !== undefined) return code(path);
  if (side === "input") return path === "" ? "the input" : code(path);
  return path === "" ? "the result" : `the result's ${code(path)}`;
}

/** Opens a clause with the conditions under which it holds, and makes it a sentence. */
export function sentenceAt({ conditions }: Place, clause: string): string {
  return capitalise(
    conditions.length > 0 ? `when ${listOf(conditions)}, ${clause}.` : `${clause}.`,
  );
}

/** Each demand completes "must": "be at least 1". */
export function demandClause(subject: string, { before, after }: Both<string | undefined>): string {
  if (before === undefined) return `${subject} must now ${after}`;
  if (after === undefined) return `${subject} no longer has to ${before}`;
  return `${subject} must now ${after}, where it had to ${before}`;
}

const TYPE_NOUNS: Record<CoreType, string> = {
  object: "an object",
  array: "an array",
  string: "a string",
  number: "a number",
  integer: "an integer",
  boolean: "a boolean",
  null: "null",
};

export function nounOfTypes(types: readonly CoreType[]): string {
  if (types.length === ALL_TYPES.length) return "any value";
  const named = types.filter((type) => type !== "integer" || !types.includes("number"));
  return listOf(
    named.map((type) => TYPE_NOUNS[type]),
    "or",
  );
}
