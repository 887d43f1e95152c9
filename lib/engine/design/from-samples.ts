import { createScanner } from "jsonc-parser";
import type { Contract, Example } from "../contract/types.ts";
import { parseJson } from "../json/parse.ts";
import { JsonSyntaxError } from "../json/syntax-error.ts";
import type { JsonObject, JsonValue } from "../json/value.ts";
import { inferSchema } from "../schema/infer.ts";

/** Every sample shapes the schema, but only so many are worth keeping as examples. */
const MOST_EXAMPLES = 10;

/** Reads JSON values that follow one another, as in a log: on lines of their own or spread out. */
export function readSamples(text: string): JsonValue[] {
  const samples: JsonValue[] = [];
  const scanner = createScanner(text, true);
  let start: number | undefined;
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.charAt(scanner.getTokenOffset());
    if (depth === 0 && (token === "," || token === "\uFEFF")) continue;
    start ??= scanner.getTokenOffset();
    depth += Number("{[".includes(token)) - Number("}]".includes(token));
    if (depth > 0) continue;
    samples.push(parseBetween(text, start, scanner.getPosition()));
    start = undefined;
  }
  return start === undefined ? samples : [...samples, parseBetween(text, start, text.length)];
}

function parseBetween(text: string, start: number, end: number): JsonValue {
  try {
    return parseJson(text.slice(start, end));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new JsonSyntaxError(error.reason, text, start + error.offset);
  }
}

/** A contract that accepts every sample call and result, and holds them as its first examples. */
export function contractFromSamples(calls: JsonObject[], results: JsonValue[]): Contract {
  const examples: Example[] = [
    ...calls
      .slice(0, MOST_EXAMPLES)
      .map((call, index) => ({ name: `Sample call ${index + 1}`, arguments: call })),
    ...results
      .slice(0, MOST_EXAMPLES)
      .map((result, index) => ({ name: `Sample result ${index + 1}`, result })),
  ];
  return {
    name: "new_tool",
    description: "",
    inputSchema: { type: "object", ...inferSchema(calls), additionalProperties: false },
    ...(results.length > 0 && { outputSchema: inferSchema(results) }),
    examples,
  };
}
