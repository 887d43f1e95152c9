import { visit } from "jsonc-parser";
import { JsonSyntaxError } from "../../engine/json/parse.ts";
import { appendPointer } from "../../engine/json/pointer.ts";
import { callsInJson, type RecordedCall } from "../../engine/validate/recorded-calls.ts";
import { CommandError } from "../command.ts";
import { labelOf, readText } from "./read.ts";

/** A call in a log, or why a line of it could not be read. */
export type LogEntry = { line: number; call?: RecordedCall; problem?: string };

const HOW_TO_WRITE =
  'Write one JSON value a line, such as {"tool": "get_order", "arguments": {…}}.';

/** Reads JSON Lines, or one JSON value over many lines, such as a saved response. */
export function* readCallLog(file: string): Generator<LogEntry> {
  const text = readText(file);
  const whole = callsOrError(text);
  let cause = " holds no tool calls.";
  let hasCalls = false;
  for (const entry of Array.isArray(whole) ? withLines(whole, text) : entriesByLine(text)) {
    if (entry.call) hasCalls = true;
    else if (!Array.isArray(whole)) cause = `: ${whole.message}`;
    yield entry;
  }
  if (!hasCalls) throw new CommandError(`${labelOf(file)}${cause} ${HOW_TO_WRITE}`);
}

function callsOrError(text: string): RecordedCall[] | JsonSyntaxError {
  try {
    return callsInJson(text);
  } catch (error) {
    if (error instanceof JsonSyntaxError) return error;
    throw error;
  }
}

/** One pass finds every call's line. A syntax tree of a large log would take gigabytes. */
function* withLines(calls: RecordedCall[], text: string): Generator<LogEntry> {
  const lines = new Map(calls.map(({ pointer }) => [pointer, 1]));
  visit(text, {
    onObjectBegin: (_offset, _length, linesBefore, _column, pathOf) => {
      const pointer = appendPointer("", ...pathOf());
      if (lines.has(pointer)) lines.set(pointer, linesBefore + 1);
    },
  });
  for (const call of calls) yield { line: lines.get(call.pointer) ?? 1, call };
}

function* entriesByLine(text: string): Generator<LogEntry> {
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(?:$|\/\/|#)/.test(written)) continue;
    const line = index + 1;
    const calls = callsOrError(written);
    if (Array.isArray(calls)) {
      for (const call of calls) yield { line, call };
    } else {
      yield {
        line,
        problem: `The line is not one JSON value: ${calls.reason} (column ${calls.column})`,
      };
    }
  }
}
