import picocolors from "picocolors";
import { escapeInvisibleInJson, revealInvisible } from "../engine/text/invisible.ts";

type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";

/** Contract text reaches the terminal only through here, so it can never act as an escape code. */
export type Span = string | { text: string; style: Style };

const colors = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);

export function styled(style: Style, text: string): Span {
  return { text, style };
}

function render(spans: Span[]): string {
  const parts = spans.map((span) =>
    typeof span === "string"
      ? revealInvisible(span)
      : colors[span.style](revealInvisible(span.text)),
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

export function printJson(value: unknown): void {
  process.stdout.write(`${escapeInvisibleInJson(JSON.stringify(value, null, 2))}\n`);
}
