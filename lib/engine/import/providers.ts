import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, omitKeys } from "../json/value.ts";
import { excerptOf } from "../text/phrases.ts";
import type { Entry } from "./entries.ts";
import { type Notify, Rejection } from "./error.ts";
import { replaceKey } from "./restate.ts";

/** What each provider calls the two schemas. */
const SCHEMA_KEYS = {
  inputSchema: ["input_schema", "parametersJsonSchema", "parameters_json_schema", "parameters"],
  outputSchema: ["output_schema", "responseJsonSchema", "response_json_schema", "response"],
};

/** Settings of one provider's request, which say nothing about the tool. */
const REQUEST_SETTINGS = ["strict", "cache_control"];

/** Takes a tool out of its provider's envelope and gives its fields their MCP names. */
export function toMcpShape({ entry, isFunction }: Entry, notify: Notify): JsonObject {
  if (!isJsonObject(entry)) {
    throw new Rejection("", `A tool must be an object, but this is ${excerptOf(entry)}.`);
  }
  if ("inputSchema" in entry) return entry;

  let tool = unwrap(entry);
  for (const [mcpKey, aliases] of Object.entries(SCHEMA_KEYS)) {
    const alias = aliases.find((key) => tool[key] != null);
    if (alias === undefined || mcpKey in tool) continue;
    tool = omitKeys(replaceKey(tool, alias, { [mcpKey]: tool[alias] ?? null }), nullKeys(tool));
  }
  if (!("inputSchema" in tool)) {
    if (!isFunction && entry.type !== "function") throw missingInput(entry);
    notify("/inputSchema", "The function lists no parameters, so it takes none.");
    const inputSchema = { type: "object", properties: {}, additionalProperties: false };
    tool = { ...omitKeys(tool, nullKeys(tool)), inputSchema };
  }

  for (const setting of REQUEST_SETTINGS.filter((key) => key in tool)) {
    notify(`/${setting}`, `Left out ${setting}, which is a setting of the provider's request.`);
  }
  return withExamples(omitKeys(tool, REQUEST_SETTINGS));
}

/** The name of a tool that could not be read, for saying which one was rejected. */
export function nameOfEntry({ entry, pointer }: Entry): string {
  const name = isJsonObject(entry) ? unwrap(entry).name : undefined;
  return typeof name === "string" && name !== "" ? name : `(unnamed, at ${pointer || "the top"})`;
}

function unwrap(entry: JsonObject): JsonObject {
  if (isJsonObject(entry.toolSpec)) {
    const { inputSchema } = entry.toolSpec;
    if (!isJsonObject(inputSchema) || inputSchema.json === undefined) return entry.toolSpec;
    return { ...entry.toolSpec, inputSchema: inputSchema.json };
  }
  const isTagged = entry.type === "function" || entry.type === "custom";
  const rest = isTagged ? omitKeys(entry, ["type"]) : entry;
  return isJsonObject(rest.function) ? replaceKey(rest, "function", rest.function) : rest;
}

/** SDKs write null for each of the alternative schema fields that is not in use. */
function nullKeys(tool: JsonObject): string[] {
  return Object.values(SCHEMA_KEYS)
    .flat()
    .filter((key) => tool[key] === null);
}

function missingInput(entry: JsonObject): Rejection {
  const builtIn = (pointer: string, kind: string): Rejection =>
    new Rejection(pointer, `${excerptOf(kind)} is built into its provider, and has no schema.`);
  if (typeof entry.type === "string" && entry.type !== "custom")
    return builtIn("/type", entry.type);
  // Gemini and Bedrock name the kind by the entry's only key, as in {"googleSearch": {}}.
  const [only, ...others] = Object.keys(entry);
  if (
    only !== undefined &&
    only !== "toolSpec" &&
    others.length === 0 &&
    isJsonObject(entry[only])
  ) {
    return builtIn(appendPointer("", only), only);
  }
  return new Rejection(
    "/inputSchema",
    'The tool has no inputSchema. For one that takes no arguments, write {"type": "object"}.',
  );
}

function withExamples(tool: JsonObject): JsonObject {
  if (!Array.isArray(tool.input_examples) || "examples" in tool) return tool;
  const examples = tool.input_examples.map((call, index) => ({
    name: `Example ${index + 1}`,
    arguments: call,
  }));
  return replaceKey(tool, "input_examples", { examples });
}
