import type { ImportNote } from "../../engine/import/types.ts";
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
  const byMessage = new Map<string, { first: Note; count: number }>();
  for (const note of notices) {
    const group = byMessage.get(note.message) ?? { first: note, count: 0 };
    group.count++;
    byMessage.set(note.message, group);
  }
  for (const { first, count } of byMessage.values()) {
    const others = count > 1 ? ` and ${countOf(count - 1, "other place")}` : "";
    printNote(styled("yellow", "notice "), `${placeOf(first)}${others}: ${first.message}`);
  }
}
