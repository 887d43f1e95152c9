import { ERROR_META_KEY, readToolError } from "../../engine/explain/channels.ts";
import { declaredErrorIn } from "../../engine/explain/declared.ts";
import { refusalOfResult } from "../../engine/explain/refusals.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";
import { shorten } from "../../engine/text/phrases.ts";
import type { Call, Ending } from "../call.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import { withExactNumbers } from "../protocol/exact-numbers.ts";
import { isWrappedForLegacy, isWrapper } from "../protocol/legacy-output.ts";
import type { Era } from "../protocol/revisions.ts";
import { Refusal } from "../refusal.ts";
import type { Answer } from "../upstream/exchange.ts";
import { refusalOf } from "../upstream/faults.ts";
import { holdsCrashOutput } from "../upstream/leaks.ts";

/** A crash, or a fault in how the gateway spoke to the server. No client can act on either. */
const WITHHELD_CODES: number[] = [
  ErrorCode.Parse,
  ErrorCode.InvalidRequest,
  ErrorCode.MethodNotFound,
  ErrorCode.Internal,
  ErrorCode.HeaderMismatch,
  ErrorCode.UnsupportedVersion,
];

/** Decides what of a server's answer may reach the model. */
export function checkAnswer(call: Call, answer: Answer, serverEra?: Era): Ending {
  const { result } = answer.message;
  // Checks read the parsed numbers; what is passed on keeps every digit that the server wrote.
  const written = withExactNumbers(answer.text, answer.message);
  if (!isJsonObject(result)) throw relayedError(call, written.error as JsonObject);
  const exact = written.result as JsonObject;

  if (result.resultType === "input_required") return inputRequired(call, exact);
  const { resultType = "complete", content = [] } = result;
  if (resultType !== "complete" || !Array.isArray(content)) {
    throw serverFailure(call, "a malformed result");
  }
  exact.content ??= content;
  if (result.isError === true) return toolError(call, exact);

  const isWrapped = serverEra === "legacy" && cameWrapped(call, result.structuredContent);
  const structuredIn = ({ structuredContent }: JsonObject): JsonValue | undefined =>
    isWrapped && isWrapper(structuredContent) ? structuredContent.result : structuredContent;
  checkStructure(call, structuredIn(result));

  const value = structuredIn(exact);
  if (value !== undefined) {
    const mustWrap =
      call.client.era === "legacy" && isWrappedForLegacy(call.tool.definition.outputSchema, value);
    exact.structuredContent = mustWrap ? { result: value } : value;
  }
  return { outcome: "ok", result: exact };
}

function cameWrapped({ tool: { definition } }: Call, value: JsonValue | undefined): boolean {
  const schema = definition.outputSchema;
  return schema !== undefined && isWrappedForLegacy(schema) && isWrapper(value);
}

/** Even a key of a failed result is the server's text, so the places are named only in the log. */
function checkStructure({ tool }: Call, value: JsonValue | undefined): void {
  const check = tool.checks.checkResult;
  if (!check) return;
  if (value === undefined) {
    throw new Refusal(refusalOfResult(tool, "has no structuredContent"), "no structuredContent");
  }
  const { valid, violations } = check(value);
  if (valid) return;
  const places = violations.map(({ code, pointer }) => `${code} at ${pointer || "/"}`);
  throw new Refusal(refusalOfResult(tool), shorten(places.join(", "), 300));
}

/** Only the question passes, so that an unchecked result cannot ride along with it. */
function inputRequired(call: Call, { inputRequests, requestState }: JsonObject): Ending {
  const result: JsonObject = { resultType: "input_required" };
  if (isJsonObject(inputRequests)) result.inputRequests = inputRequests;
  if (typeof requestState === "string") result.requestState = requestState;
  if (Object.keys(result).length === 1) throw serverFailure(call, "an empty input_required");
  return { outcome: "input_required", result };
}

/** The server's own error stands. If the contract declares it, the agent learns what to do next. */
function toolError(call: Call, result: JsonObject): Ending {
  if (holdsCrashOutput(result)) throw serverFailure(call, "a stack trace or an HTML page");
  if (call.client.era === "legacy" && !isJsonObject(result.structuredContent)) {
    delete result.structuredContent;
  }
  const declared = readToolError(result) ? undefined : declaredErrorIn(result, call.tool.errors);
  if (declared) {
    const meta = isJsonObject(result._meta) ? result._meta : {};
    result._meta = { ...meta, [ERROR_META_KEY]: declared };
    if (declared.next) (result.content as JsonValue[]).push({ type: "text", text: declared.next });
  }
  return { outcome: "tool_error", result };
}

function relayedError(call: Call, error: JsonObject): Error {
  const { code, message, data } = error;
  if (!Number.isSafeInteger(code) || typeof code !== "number" || typeof message !== "string") {
    return serverFailure(call, "a malformed error");
  }
  if (WITHHELD_CODES.includes(code) || holdsCrashOutput(error)) {
    // The SDKs report whatever a handler throws as an internal error, a declared one included.
    const declared = declaredErrorIn(error, call.tool.errors);
    return declared ? new Refusal(declared) : serverFailure(call, `JSON-RPC error ${code}`);
  }
  const status = code === ErrorCode.MissingCapability && call.client.era === "modern" ? 400 : 200;
  return new RpcError(status, code, message, { data, outcome: "tool_error" });
}

function serverFailure(call: Call, cause: string): Refusal {
  call.isInDoubt = true;
  return refusalOf(call, { reason: "no-answer", cause });
}
