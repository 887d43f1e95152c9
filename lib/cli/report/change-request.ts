import type { Blocker, ChangeItem } from "../../api/operations/change-shapes.ts";
import { describeSubject } from "../../engine/contract/subject.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import { printLine, styled } from "../output.ts";
import { printChanges, verdictSpan } from "./changes.ts";

/** Each item with what blocks it and its worst changes, witnesses included. */
export function printItems(items: readonly ChangeItem[], print = printLine): void {
  for (const item of items) {
    const via = item.via.length > 0 ? `, through ${listOf(item.via)}` : "";
    const owners = item.owners.length > 0 ? `, owned by ${listOf(item.owners)}` : "";
    print(
      styled("bold", describeSubject(item)),
      "  ",
      verdictSpan(item.verdict),
      styled("dim", `  ${item.action}${via}${owners}`),
    );
    for (const pointer of item.conflicts) {
      print("  ", styled("red", "conflict"), `  at ${pointer || "the whole document"}`);
    }
    for (const { check, pointer, message } of item.problems) {
      print(
        "  ",
        styled("red", check.padEnd(8)),
        `  ${message}`,
        styled("dim", pointer && `  at ${pointer}`),
      );
    }
    printChanges(item.changes, "  ", print);
    const unshown = item.changeCount - item.changes.length;
    if (unshown > 0) print(styled("dim", `  and ${countOf(unshown, "other change")}`));
  }
}

export function printBlockers(blockers: readonly Blocker[], print = printLine): void {
  for (const { message } of blockers) print(`- ${message}`);
}
