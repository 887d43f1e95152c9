import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { printNote } from "../output.ts";

/** The way out of a conflict that, unlike `pull --force`, keeps the folder's other edits. */
export const HOW_TO_REDO =
  "To get that, move your file out of the folder (or your type out of shared.json) and pull.";

export function namesOf(keys: readonly string[]): string {
  return listOf(keys.map((key) => describeSubject(subjectOfKey(key))));
}

export function printBehind(keys: readonly string[]): void {
  if (keys.length === 0) return;
  printNote(
    `The registry has newer versions of ${namesOf(keys)}, which stay as they are. Pull to get them.`,
  );
}
