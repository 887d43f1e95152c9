import { createScanner } from "jsonc-parser";
import type { Contract, Example } from "../contract/types.ts";
import { parseJson } from "../json/parse.ts";
import { JsonSyntaxError } from "../json/syntax-error.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import { inferSchema } from "../schema/infer.ts";
import { listOf } from "../text/phrases.ts";
import { objectOr, textOr } from "./object-edits.ts";

/** Every sample shapes the schema, but only so many are worth keeping as examples. */
const MOST_EXAMPLES = 10;

/** Reads JSON values that follow one another, as in a log: on lines of their own or spread out. */
function readSamples(text: string): JsonValue[] {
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

interface SampleCall {
  /** Known when the sample was a whole MCP request. */
  tool?: string;
  arguments: JsonObject;
}

/** Reads arguments, or MCP `tools/call` requests as they are logged. */
function readCalls(text: string): SampleCall[] {
  // Arguments are always an object, so a list can only be a list of calls.
  const samples = readSamples(text).flat();
  const calls = samples.map((sample, index): SampleCall => {
    if (!isJsonObject(sample)) throw new Error(`Sample call ${index + 1} is not an object.`);
    if (sample.method !== "tools/call") return { arguments: sample };
    const params = objectOr(sample.params);
    return { tool: textOr(params.name), arguments: objectOr(params.arguments) };
  });
  const tools = [...new Set(calls.flatMap(({ tool }) => tool ?? []))];
  if (tools.length > 1) throw new Error(`These call ${listOf(tools)}. Keep the calls of one tool.`);
  return calls;
}

/** Reads results. Of a logged MCP answer, an output schema describes only the structured content. */
function readResults(text: string): JsonValue[] {
  return readSamples(text).map((sample, index) => {
    const message = objectOr(sample);
    const isAnswer = message.jsonrpc === "2.0";
    const { structuredContent } = isAnswer ? objectOr(message.result) : message;
    if (structuredContent !== undefined) return structuredContent;
    if (isAnswer) throw new Error(`Sample result ${index + 1} has no structuredContent.`);
    return sample;
  });
}

export type SampleTexts = { calls: string; results: string };

/** The contract that pasted samples describe, or else what is wrong with each text. */
export function learnFromSamples(texts: SampleTexts): {
  contract?: Contract;
  errors: Partial<SampleTexts>;
} {
  const errors: Partial<SampleTexts> = {};
  const read = <Sample>(box: keyof SampleTexts, reader: (text: string) => Sample[]): Sample[] => {
    try {
      return reader(texts[box]);
    } catch (error) {
      errors[box] = (error as Error).message;
      return [];
    }
  };
  const [calls, results] = [read("calls", readCalls), read("results", readResults)];
  if (Object.keys(errors).length > 0) return { errors };
  const name = calls.find(({ tool }) => tool)?.tool ?? "new_tool";
  const payloads = calls.map((call) => call.arguments);
  return { contract: contractFromSamples(name, payloads, results), errors };
}

/** A contract that accepts every sample call and result, and holds them as its first examples. */
function contractFromSamples(name: string, calls: JsonObject[], results: JsonValue[]): Contract {
  const examples: Example[] = [
    ...calls
      .slice(0, MOST_EXAMPLES)
      .map((call, index) => ({ name: `Sample call ${index + 1}`, arguments: call })),
    ...results
      .slice(0, MOST_EXAMPLES)
      .map((result, index) => ({ name: `Sample result ${index + 1}`, result })),
  ];
  return {
    name,
    description: "",
    inputSchema: { type: "object", ...inferSchema(calls), additionalProperties: false },
    ...(results.length > 0 && { outputSchema: inferSchema(results) }),
    examples,
  };
}
