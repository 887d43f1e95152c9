import picocolors from "picocolors";
import { escapeInvisibleInJson, revealInvisible } from "../engine/text/invisible.ts";

type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";

/** Contract text reaches the terminal only through here, so it can never act as an escape code. */
export type Span = string | { text: string; style: Style };

const ITEMS_A_WRITE = 1000;

const colors = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);

export function styled(style: Style, text: string): Span {
  return { text, style };
}

/** A line break is marked, so that text cannot pose as a line of ours, or as a command to CI. */
function asText(text: string): string {
  return revealInvisible(text).replaceAll(/\r?\n/g, "\n  | ");
}

function render(spans: Span[]): string {
  const parts = spans.map((span) =>
    typeof span === "string" ? asText(span) : colors[span.style](asText(span.text)),
  );
  return `${parts.join("")}\n`;
}

export function printLine(...spans: Span[]): void {
  process.stdout.write(render(spans));
}

/** For progress, notices and failures, which must stay out of piped output. */
export function printNote(...spans: Span[]): void {
  process.stderr.write(render(spans));
}

function asJson(value: unknown, indent?: number): string {
  return escapeInvisibleInJson(JSON.stringify(value, null, indent));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${asJson(value, 2)}\n`);
}

/** Prints `fields` and one list more, an item a line. Together they may not fit in a string. */
export function printJsonWithList(fields: object, key: string, items: readonly object[]): void {
  const opening = asJson({ ...fields, [key]: [] }, 2).replace(/\]\n\}$/, "");
  process.stdout.write(opening);
  for (let start = 0; start < items.length; start += ITEMS_A_WRITE) {
    const lines = items.slice(start, start + ITEMS_A_WRITE).map((item) => `\n    ${asJson(item)}`);
    process.stdout.write((start > 0 ? "," : "") + lines.join(","));
  }
  process.stdout.write("\n  ]\n}\n");
}
