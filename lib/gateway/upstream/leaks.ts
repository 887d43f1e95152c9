import { isJsonObject, type JsonValue } from "../../engine/json/value.ts";

/** Each gap is bounded, so that the time taken grows only with the length of the text. */
const CRASH_OUTPUT = [
  // An error page, or the part of one that a server quotes.
  /<!doctype html|<(?:html|head|body)[\s>]|<\/(?:h1|pre|center)>/i,
  // Node, Deno and Bun; Java and Kotlin; .NET.
  /\bat [^\n]{1,300}\.(?:[cm]?[jt]sx?:\d+:\d+|(?:java|kt|scala):\d+\)|cs:line \d+)/,
  /^[ \t]{1,16}at [^\n]{1,300}(?::\d+:\d+\)?|\))[ \t\r]?$/m,
  // Python.
  /Traceback \(most recent call last\)|File "[^"\n]{1,300}", line \d+/,
  // Go, Rust, Ruby and PHP.
  /goroutine \d+ \[|panicked at |\.rb:\d+:in [`']|^#\d+ [^\n]{1,300}\.php\(\d+\)/m,
];

/** Whether any text in a server's error is an HTML page or a stack trace. */
export function holdsCrashOutput(value: JsonValue | undefined): boolean {
  if (typeof value === "string") return CRASH_OUTPUT.some((pattern) => pattern.test(value));
  if (Array.isArray(value)) return value.some(holdsCrashOutput);
  return isJsonObject(value) && Object.values(value).some(holdsCrashOutput);
}
