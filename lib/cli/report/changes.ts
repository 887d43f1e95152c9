import type { Change, Verdict, WordRun } from "../../engine/diff/types.ts";
import { excerptOf, shorten } from "../../engine/text/phrases.ts";
import { printLine, type Span, styled } from "../output.ts";

const VERDICT_STYLES = {
  breaking: "red",
  unknown: "red",
  review: "yellow",
  safe: "green",
  same: "dim",
} as const;

const LABEL_WIDTH = "breaking".length;
const LONGEST_WITNESS = 2_000;
/** Characters of unchanged text kept on each side of an edit. */
const CONTEXT = 40;

export function verdictSpan(verdict: Verdict, text: string = verdict): Span {
  return styled(VERDICT_STYLES[verdict], text);
}

function placeOf({ pointer, sharedType }: Change): string {
  return sharedType ? `${pointer} (shared type ${sharedType.name}${sharedType.pointer})` : pointer;
}

export function witnessLabel({ side }: Change): string {
  return side === "output" ? "result" : "call";
}

/** The runs of a word diff, with long unchanged stretches cut down to their ends. */
export function abridged(words: readonly WordRun[]): WordRun[] {
  return words.map((run, index) => {
    const text = run.text.replaceAll(/\r?\n/g, run.kind === "same" ? " " : "↵");
    if (run.kind !== "same" || text.length <= 2 * CONTEXT + 1) return { ...run, text };
    const start = index === 0 ? "" : text.slice(0, CONTEXT);
    const end = index === words.length - 1 ? "" : text.slice(-CONTEXT);
    return { ...run, text: `${start}…${end}`.toWellFormed() };
  });
}

function wordSpan({ kind, text }: WordRun): Span {
  if (kind === "same") return text;
  return kind === "added" ? styled("green", `{+${text}+}`) : styled("red", `[-${text}-]`);
}

/** One line for each change, and beneath it the evidence. */
export function printChanges(changes: readonly Change[], indent = "  ", print = printLine): void {
  const margin = indent + " ".repeat(LABEL_WIDTH + 2);
  for (const change of changes) {
    const { severity, message, witness, refusal, words } = change;
    print(indent, verdictSpan(severity, severity.padEnd(LABEL_WIDTH)), "  ", message);
    if (witness !== undefined) {
      print(
        margin,
        styled("dim", `${witnessLabel(change)}: `),
        excerptOf(witness, LONGEST_WITNESS),
      );
    }
    if (refusal !== undefined) print(margin, styled("dim", "refusal: "), shorten(refusal, 500));
    if (words) print(margin, ...abridged(words).map(wordSpan));
    if (change.pointer !== "" && severity !== "safe")
      print(margin, styled("dim", `at ${placeOf(change)}`));
  }
}
