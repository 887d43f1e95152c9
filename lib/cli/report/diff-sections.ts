import { type Change, type ContractDiff, VERDICTS, type WordRun } from "../../engine/diff/types.ts";
import { revealInvisible } from "../../engine/text/invisible.ts";
import { countOf, excerptOf, listOf } from "../../engine/text/phrases.ts";
import { printLine, styled } from "../output.ts";
import { abridged, printChanges, verdictSpan, witnessLabel } from "./changes.ts";

/** The changes to one tool, type, toolset or server. */
export interface Section extends ContractDiff {
  title: string;
}

function summaryOf(sections: readonly Section[]): string {
  const changes = sections.flatMap((section) => section.changes);
  const counts = VERDICTS.toReversed().flatMap((verdict) => {
    const count = changes.filter(({ severity }) => severity === verdict).length;
    return count > 0 ? [`${count} ${verdict === "review" ? "to review" : verdict}`] : [];
  });
  return changes.length === 0
    ? "No changes."
    : `${countOf(changes.length, "change")}: ${listOf(counts)}.`;
}

export function printSections(sections: readonly Section[]): void {
  for (const { title, verdict, changes } of sections) {
    printLine(styled("bold", title), "  ", verdictSpan(verdict));
    printChanges(changes);
    printLine();
  }
  printLine(summaryOf(sections));
}

/** Contract text must not become a link, an image, a mention or markup in a pull request. */
function plain(text: string): string {
  return revealInvisible(text)
    .replaceAll(/\s+/g, " ")
    .replaceAll(/[\\`*_{}[\]<>()#!|~&$]/g, "\\$&")
    .replaceAll(/(@|:\/\/|www\.)/g, "$1<!---->");
}

function codeSpan(text: string): string {
  const shown = revealInvisible(text).replaceAll(/\r?\n/g, " ");
  const longestRun = Math.max(0, ...(shown.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return longestRun === 0 ? `${fence}${shown}${fence}` : `${fence} ${shown} ${fence}`;
}

export function sentenceAsMarkdown(message: string): string {
  const parts = message.split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 === 1 ? codeSpan(part) : plain(part))).join("");
}

function wordMarkup({ kind, text }: WordRun): string {
  if (kind === "same") return plain(text);
  return kind === "added" ? `<ins>${plain(text)}</ins>` : `<del>${plain(text)}</del>`;
}

function changeLines(change: Change): string[] {
  const { severity, message, witness, refusal, words } = change;
  const evidence = [
    witness !== undefined && `${witnessLabel(change)}: ${codeSpan(excerptOf(witness, 2_000))}`,
    refusal !== undefined && `refusal: ${sentenceAsMarkdown(refusal)}`,
    words && `text: ${abridged(words).map(wordMarkup).join("")}`,
  ];
  return [
    `- **${severity}** ${sentenceAsMarkdown(message)}`,
    ...evidence.flatMap((line) => (line ? [`  - ${line}`] : [])),
  ];
}

export function printSectionsAsMarkdown(sections: readonly Section[]): void {
  const lines = [`## ${summaryOf(sections)}`];
  for (const { title, verdict, changes } of sections) {
    lines.push("", `### ${codeSpan(title)}: ${verdict}`, "", ...changes.flatMap(changeLines));
  }
  for (const line of lines) printLine(line);
}
