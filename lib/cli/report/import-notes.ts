import type { ImportNote } from "../../engine/import/types.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { countOf } from "../../engine/text/phrases.ts";
import { printNote, styled } from "../output.ts";

type Note = ImportNote & { file?: string };

function placeOf({ tool, pointer }: Note): string {
  return [tool, pointer].filter(Boolean).join(" ");
}

export function printRejections(rejected: readonly Note[]): void {
  for (const note of rejected) {
    const file = note.file ? ` in ${note.file}` : "";
    printNote(styled("red", "rejected "), `${placeOf(note)}${file}: ${note.message}`);
  }
}

/** One line for each kind of notice, since a generator makes the same slip in every tool. */
export function printNotices(notices: readonly Note[]): void {
  for (const [message, [first, ...others]] of bucketsOf(notices, (note) => note.message)) {
    const more = others.length > 0 ? ` and ${countOf(others.length, "other place")}` : "";
    printNote(styled("yellow", "notice "), `${placeOf(first as Note)}${more}: ${message}`);
  }
}
