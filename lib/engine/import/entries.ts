import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import { excerptOf } from "../text/phrases.ts";
import { ImportError } from "./error.ts";

export interface Entry {
  /** Where the tool stands in the document. */
  pointer: string;
  entry: JsonValue;
  /** Listed as a provider's function, which may leave out its parameters. */
  isFunction: boolean;
}

/** Keys under which responses, requests and captured events hold their tools. */
const WRAPPERS = ["result", "toolConfig", "config", "data"];
const FUNCTION_LISTS = ["functions", "functionDeclarations", "function_declarations"];
const TOOL_KEYS = [
  "inputSchema",
  "input_schema",
  "parameters",
  "parametersJsonSchema",
  "parameters_json_schema",
  "toolSpec",
  "function",
];

/** Finds the tool definitions in a document, whatever they are wrapped in. */
export function findEntries(document: JsonValue): Entry[] {
  if (isJsonObject(document) && "jsonrpc" in document && isJsonObject(document.error)) {
    const reason = excerptOf(document.error.message, 200);
    throw new ImportError(`This is a JSON-RPC error, not a list of tools: ${reason}.`);
  }
  const entries = entriesAt(document, "", false);
  if (entries === undefined && isJsonObject(document) && isJsonObject(document.properties)) {
    throw new ImportError(
      'This is a schema, not a tool. Write {"name": "…", "inputSchema": …} around it.',
    );
  }
  if (entries === undefined) {
    throw new ImportError(
      "No tools were found. Expected a tools/list result, a tool or a list of tools in MCP, " +
        "OpenAI, Anthropic, Gemini or Bedrock form, or an OpenAPI 3 document.",
    );
  }
  return entries;
}

function entriesAt(value: JsonValue, pointer: string, isFunction: boolean): Entry[] | undefined {
  if (Array.isArray(value)) {
    return value.flatMap((entry, index) => {
      const place = appendPointer(pointer, index);
      const nested = isJsonObject(entry) ? entriesAt(entry, place, isFunction) : undefined;
      return nested ?? [{ pointer: place, entry, isFunction }];
    });
  }
  if (!isJsonObject(value)) return undefined;
  if (looksLikeTool(value)) return [{ pointer, entry: value, isFunction }];

  const under = (key: string): Entry[] | undefined =>
    entriesAt(value[key] ?? null, appendPointer(pointer, key), FUNCTION_LISTS.includes(key));
  // A request may list both functions and tools.
  const lists = [...FUNCTION_LISTS, "tools"].map(under).filter((list) => list !== undefined);
  if (lists.length > 0) return lists.flat();
  return WRAPPERS.map(under).find((entries) => entries !== undefined);
}

function looksLikeTool(value: JsonObject): boolean {
  // A request has no name, and its own `parameters` are the model's settings.
  if (Array.isArray(value.tools) && !("name" in value)) return false;
  return value.type === "function" || TOOL_KEYS.some((key) => key in value);
}
