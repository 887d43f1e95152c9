import type { CoreNode } from "../schema/core.ts";
import type { SchemaObject } from "../schema/types.ts";
import type { Dialect } from "./dialects.ts";
import type { Shape } from "./restore.ts";

/** One subschema in a target's dialect, and the way back from it. */
export interface Written {
  schema: SchemaObject;
  shape: Shape;
  /** Sentences for its description, which say what its keywords no longer do. */
  notes: string[];
}

/** What the transforms of one schema share. */
export interface Translation {
  readonly dialect: Dialect;
  /** Writes a subschema, with its notes already in its description. */
  write(node: CoreNode): Written;
  /** A subschema as JSON, for a description. Undefined if it declares no field, or too many. */
  spell(node: CoreNode): string | undefined;
  /** `pointer` is a place in the schema. */
  lose(pointer: string, code: LossCode, message: string): void;
}

export type LossCode =
  | "rule-dropped"
  | "format-dropped"
  | "closed-object"
  | "null-merged"
  | "narrowed"
  | "encoded-as-json"
  | "cut-recursion"
  | "undeclared-required"
  | "renamed-key";

/** Ends an attempt that cannot give a faithful or a small enough result. A plainer one follows. */
export class AttemptFailed extends Error {}

/** Reports a rule that the target cannot carry, and restates it in the description. */
export function dropRule(
  translation: Translation,
  written: Written,
  pointer: string,
  sentences: string[],
  keyword = pointer.slice(pointer.lastIndexOf("/") + 1),
): void {
  const restated = sentences.length > 0 ? ` The description says: ${sentences.join(" ")}` : "";
  translation.lose(
    pointer,
    "rule-dropped",
    `${translation.dialect.label} cannot carry this ${keyword}.${restated}`,
  );
  written.notes.push(...sentences);
}

/** Adds sentences to a description, closing its last one if the author did not. */
export function withSentences(description: unknown, sentences: readonly string[]): string {
  const text = typeof description === "string" ? description : "";
  const added = [...new Set(sentences)].filter((sentence) => !text.includes(sentence)).join(" ");
  if (added === "" || text.trim() === "") return added || text;
  const separator = text.trim().includes("\n") ? "\n\n" : /[.!?:]\s*$/.test(text) ? " " : ". ";
  return text.trimEnd() + separator + added;
}
