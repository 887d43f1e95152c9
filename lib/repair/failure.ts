import type { DeclaredError } from "../engine/contract/types.ts";
import { errorText, readToolError, type ToolError } from "../engine/explain/channels.ts";
import { declaredErrorIn, textOfFailure } from "../engine/explain/declared.ts";
import { isJsonObject, type JsonObject } from "../engine/json/value.ts";

/** Why a call failed. An "opaque" failure does not say, so nothing can be learned from it. */
export type Failure = Omit<ToolError, "class"> & {
  class: ToolError["class"] | "opaque";
  /** The whole failure in words, for the model to read. */
  text: string;
};

/** How the official SDKs word a schema failure. -32602 alone may as well be an unknown tool. */
const SDK_WORDING = /^(MCP error -32602: )*(Input validation error|Invalid arguments for tool)\b/;

/** The official client answers these by itself. One that reaches the loop is a call not yet made. */
const UNANSWERED: ToolError = {
  code: "input_required",
  class: "permission",
  message: "The call has not finished, because it needs an answer from the client.",
};

/** The failure in an MCP result or a JSON-RPC response, if there is one. */
export function failureOfResult(result: unknown, declared: DeclaredError[]): Failure | undefined {
  if (!isJsonObject(result)) return undefined;
  if (result.resultType === "input_required") return { ...UNANSWERED, text: errorText(UNANSWERED) };
  if (result.jsonrpc === undefined) {
    return result.isError === true ? classify(result, declared) : undefined;
  }
  const { error } = result;
  return isJsonObject(error) ? classify(error, declared) : failureOfResult(result.result, declared);
}

export function failureOfThrown(thrown: unknown, declared: DeclaredError[]): Failure {
  const error = isJsonObject(thrown) ? thrown : { message: String(thrown) };
  return failureOfResult(responseQuotedIn(error), declared) ?? classify(error, declared);
}

function classify(failure: JsonObject, declared: DeclaredError[]): Failure {
  const text = textOfFailure(failure);
  const known = readToolError(failure) ?? declaredErrorIn(failure, declared);
  if (known) return { ...known, text: text || errorText(known) };
  return SDK_WORDING.test(text)
    ? { code: "invalid_arguments", class: "validation", message: text, text }
    : { code: "opaque", class: "opaque", message: text, text };
}

/** A 2025 client turns a proxy's HTTP 400 into a transport error that ends with the response. */
function responseQuotedIn(error: JsonObject): unknown {
  const message = textOfFailure(error);
  const start = message.indexOf('{"jsonrpc"');
  try {
    return start < 0 ? undefined : JSON.parse(message.slice(start));
  } catch {
    return undefined;
  }
}
