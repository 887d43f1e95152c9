import { faultsWithin, type JsonFault } from "../json/faults.ts";
import { parseJsonWithFaults } from "../json/parse.ts";
import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import { parseWireJson } from "../json/wire.ts";

/** One call that a model made, as found in a log. */
export interface RecordedCall {
  /** Its place in the JSON value that holds it. */
  pointer: string;
  /** Empty when the record names none. */
  tool: string;
  server?: string;
  arguments: JsonValue;
  /** Set when the arguments were recorded as text that is not JSON: why not. */
  unreadable?: string;
  result?: JsonValue;
  /** As in an example: the call is expected to fail here. */
  failsAt?: string;
  faults: { arguments?: JsonFault[]; result?: JsonFault[] };
}

/** MCP and OpenAI, Anthropic and Bedrock, Gemini and LangChain. */
const ARGUMENT_KEYS = ["arguments", "input", "args"];
/** Under these keys, a name alone is a call without arguments. */
const CALL_HOLDERS = new Set(["functionCall", "function_call", "toolUse"]);
/** A request's definitions and a tool's answer hold names too, but no calls. */
const NOT_CALLS = new Set([
  "tools",
  "functions",
  "functionResponse",
  "toolResult",
  "structuredContent",
]);

/**
 * The calls in one JSON value: a bare `{tool, arguments}`, an MCP `tools/call` request, or
 * any provider's call, alone or inside a message or a whole response. Throws `JsonSyntaxError`.
 */
export function callsInJson(text: string): RecordedCall[] {
  const { value, faults } = parseJsonWithFaults(text);
  const calls: RecordedCall[] = [];
  const search = (part: JsonValue, pointer: string, isHeld: boolean): void => {
    if (typeof part !== "object" || part === null) return;
    const call = isJsonObject(part) ? callOf(part, isHeld, pointer, faults) : undefined;
    if (call) {
      calls.push(call);
      return;
    }
    const { method } = part as JsonObject;
    if (typeof method === "string" && "jsonrpc" in part && method !== "tools/call") return;
    for (const [key, child] of Object.entries(part)) {
      const holdsCall = CALL_HOLDERS.has(key) || (key === "params" && method === "tools/call");
      if (!NOT_CALLS.has(key)) search(child, appendPointer(pointer, key), holdsCall);
    }
  };
  search(value, "", false);
  return calls;
}

function callOf(
  record: JsonObject,
  isHeld: boolean,
  pointer: string,
  faults: JsonFault[],
): RecordedCall | undefined {
  const tool = [record.tool, record.name].find((name) => typeof name === "string");
  const key = ARGUMENT_KEYS.find((candidate) => record[candidate] !== undefined);
  // `input` and `args` are common words, so they mark a call only beside a name.
  const isCall =
    isHeld ||
    key === "arguments" ||
    record.type === "tool_use" ||
    (tool !== undefined && (key !== undefined || (pointer === "" && tool === record.tool)));
  if (!isCall) return undefined;

  const { server, result, failsAt } = record;
  const given = key === undefined ? {} : (record[key] as JsonValue);
  const call: RecordedCall = {
    pointer,
    tool: tool ?? "",
    server: typeof server === "string" ? server : undefined,
    arguments: given,
    result,
    failsAt: typeof failsAt === "string" ? failsAt : undefined,
    faults: {
      arguments: faultsWithin(faults, `${pointer}/${key}`),
      result: faultsWithin(faults, `${pointer}/result`),
    },
  };
  // OpenAI carries arguments as JSON text. In an MCP request, text is the caller's mistake.
  const isEncoded =
    typeof given === "string" && key === "arguments" && !pointer.endsWith("/params");
  return isEncoded ? decoded(call, given) : call;
}

function decoded(call: RecordedCall, text: string): RecordedCall {
  try {
    const { value, faults } = parseWireJson(text === "" ? "{}" : text);
    return { ...call, arguments: value, faults: { ...call.faults, arguments: faults } };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { ...call, unreadable: `The arguments are not JSON: ${error.message}` };
  }
}
