import { createLocator } from "../../engine/json/locate.ts";
import { JsonSyntaxError } from "../../engine/json/parse.ts";
import { callsInJson, type RecordedCall } from "../../engine/validate/recorded-calls.ts";
import { CommandError } from "../command.ts";
import { readText } from "./read.ts";

/** A call in a log, or why a line of it could not be read. */
export type LogEntry = { line: number; call?: RecordedCall; problem?: string };

/** Reads JSON Lines, or one JSON value over many lines, such as a saved response. */
export function readCallLog(file: string): LogEntry[] {
  const text = readText(file);
  const entries = entriesOfOneValue(text) ?? text.split(/\r\n?|\n/).flatMap(entriesOfLine);
  if (entries.some(({ call }) => call)) return entries;
  const example = '{"tool": "get_order", "arguments": {…}}';
  throw new CommandError(
    `${file} holds no tool calls. Write one JSON value a line, such as ${example}.`,
  );
}

function entriesOfOneValue(text: string): LogEntry[] | undefined {
  try {
    const calls = callsInJson(text);
    const locate = createLocator(text);
    return calls.map((call) => ({ line: locate(call.pointer).line, call }));
  } catch (error) {
    if (error instanceof JsonSyntaxError) return undefined;
    throw error;
  }
}

function entriesOfLine(text: string, index: number): LogEntry[] {
  const line = index + 1;
  if (/^\s*(?:$|\/\/|#)/.test(text)) return [];
  try {
    return callsInJson(text).map((call) => ({ line, call }));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    return [
      { line, problem: `The line is not one JSON value: ${error.reason} (column ${error.column})` },
    ];
  }
}
