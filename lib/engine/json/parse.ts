import { printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS } from "../schema/limits.ts";
import { findJsonFaults, type JsonFault, tooDeep } from "./faults.ts";
import { JsonSyntaxError } from "./syntax-error.ts";
import type { JsonValue } from "./value.ts";

export { JsonSyntaxError };

const REASONS: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: "This is not a JSON value; strings and keys need straight double quotes.",
  InvalidNumberFormat: "This number is not written as JSON allows.",
  PropertyNameExpected: "A key in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  ColonExpected: "A colon is expected after the key.",
  CommaExpected: "A comma is missing before this.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "There is more text after the end of the JSON value.",
  InvalidCommentToken: "A comment is not allowed here.",
  UnexpectedEndOfComment: "This comment is never closed.",
  UnexpectedEndOfString: "This string is not closed on its line.",
  UnexpectedEndOfNumber: "This number is incomplete.",
  InvalidUnicode: "This string has a \\u escape without four hexadecimal digits.",
  InvalidEscapeCharacter: "This string has an unknown escape; write \\\\ for a backslash.",
  InvalidCharacter: "This string holds a tab or control character, which must be escaped.",
  "<unknown ParseErrorCode>": "This is not valid JSON.",
};

/** What other languages and chat windows put where JSON is expected. */
const FOREIGN_TOKENS: [RegExp, string][] = [
  [/^-?(?:NaN|Infinity)\b/, "JSON has no NaN or Infinity."],
  [/^(?:True|False|None)\b/, "This is Python; JSON writes true, false and null."],
  [/^```/, "This is a Markdown code fence; remove it."],
];

/** A space takes the place of a byte order mark, so that offsets stay those of the file. */
export function blankByteOrderMark(text: string): string {
  return text.startsWith("\uFEFF") ? ` ${text.slice(1)}` : text;
}

/** Reads a file as people save it: with a byte order mark, comments or trailing commas. */
export function parseJsonWithFaults(text: string): { value: JsonValue; faults: JsonFault[] } {
  let strictText = blankByteOrderMark(text);
  let value: JsonValue;
  try {
    value = JSON.parse(strictText);
  } catch {
    strictText = blankExtensions(text);
    value = JSON.parse(strictText);
  }
  return { value, faults: findJsonFaults(strictText) };
}

/** The same, but a duplicate key or a number that would be rounded is a `JsonSyntaxError` too. */
export function parseJson(text: string): JsonValue {
  const { value, faults } = parseJsonWithFaults(text);
  const [fault] = faults;
  if (fault) throw new JsonSyntaxError(fault.message, text, fault.offset);
  return value;
}

/** The text with spaces over its comments and trailing commas. Throws at a syntax error. */
function blankExtensions(text: string): string {
  if (text.trim() === "") throw new JsonSyntaxError("The text is empty.", text, 0);
  if (text.includes("\0")) {
    throw new JsonSyntaxError("The text is binary or UTF-16; save it as UTF-8.", text, 0);
  }
  const source = blankByteOrderMark(text);
  const spans: { offset: number; length: number }[] = [];
  let depth = 0;
  let lastComma: number | undefined;
  const enter = (offset: number): void => {
    lastComma = undefined;
    if (++depth > LIMITS.valueDepth) throw tooDeep(text, offset);
  };
  const leave = (): void => {
    if (lastComma !== undefined) spans.push({ offset: lastComma, length: 1 });
    lastComma = undefined;
    depth--;
  };

  visit(
    source,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onLiteralValue: () => {
        lastComma = undefined;
      },
      onSeparator: (separator, offset) => {
        lastComma = separator === "," ? offset : undefined;
      },
      onComment: (offset, length) => spans.push({ offset, length }),
      onError: (code, offset) => {
        const foreign = FOREIGN_TOKENS.find(([token]) =>
          token.test(source.slice(offset, offset + 10)),
        );
        throw new JsonSyntaxError(foreign?.[1] ?? REASONS[printParseErrorCode(code)], text, offset);
      },
    },
    { allowTrailingComma: true },
  );

  let blanked = "";
  for (const { offset, length } of spans.sort((left, right) => left.offset - right.offset)) {
    blanked += source.slice(blanked.length, offset);
    blanked += source.slice(offset, offset + length).replace(/[^\r\n]/g, " ");
  }
  return blanked + source.slice(blanked.length);
}
