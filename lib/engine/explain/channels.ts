import type { ErrorClass } from "../contract/types.ts";
import { isJsonObject, type JsonObject } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import { countOf } from "../text/phrases.ts";
import type { Violation } from "../validate/types.ts";

/** Marks our details in a result's `_meta` and in a JSON-RPC error's `data`. */
export const ERROR_META_KEY = "dev.toolcharter/error";

/** A failure as an agent is told of it. A contract's declared error is one as it stands. */
export type ToolError = {
  code: string;
  /** "server" is a fault of the server, which no change to the call can mend. */
  class: ErrorClass | "server";
  message: string;
  /** What the agent should do next. */
  next?: string;
  violations?: Violation[];
  /** Pointers to the arguments that a repair must not make up. */
  neverInvent?: string[];
  retryAfterMs?: number;
  /** How many more repaired calls will be taken. */
  repairsLeft?: number;
};

const BY_CLASS: Record<ToolError["class"], { rpcCode: number; status: number; title: string }> = {
  validation: { rpcCode: -32602, status: 422, title: "Invalid arguments" },
  // JSON-RPC and MCP reserve -32768 to -32000, so the classes that they lack lie outside it.
  permission: { rpcCode: -31403, status: 403, title: "Not permitted" },
  business: { rpcCode: -31409, status: 409, title: "Refused" },
  transient: { rpcCode: -31503, status: 503, title: "Try again" },
  server: { rpcCode: -32603, status: 502, title: "Server fault" },
};

export function invalidArguments(tool: string, violations: Violation[]): ToolError {
  return {
    code: "invalid_arguments",
    class: "validation",
    message: `${tool} was not called, because its arguments have ${problemsIn(violations)}.`,
    next: `Correct the arguments and call ${tool} again.`,
    violations,
  };
}

export function invalidResult(tool: string, violations: Violation[]): ToolError {
  return {
    code: "invalid_result",
    class: "server",
    message: `${tool} ran, but its result does not match its output schema.`,
    next: "This is the server's fault, and changing the arguments will not help. The call may have taken effect, so tell the user instead of repeating it.",
    violations,
  };
}

function problemsIn({ length }: Violation[]): string {
  return `${length >= LIMITS.violations ? "at least " : ""}${countOf(length, "problem")}`;
}

/** What the model reads, on every channel. Most clients show it nothing else. */
export function errorText({ code, message, violations, next }: ToolError): string {
  const lines = violations?.length
    ? [message, ...violations.map((violation) => `- ${violation.message}`)]
    : [`${message} (${code})`];
  return (next ? [...lines, next] : lines).join("\n");
}

/** It has no `structuredContent`, which older clients check against the output schema. */
export function toMcpResult(error: ToolError) {
  return {
    content: [{ type: "text" as const, text: errorText(error) }],
    isError: true as const,
    _meta: { [ERROR_META_KEY]: error },
  };
}

export function toJsonRpcError(error: ToolError) {
  const code = BY_CLASS[error.class].rpcCode;
  return { code, message: errorText(error), data: { [ERROR_META_KEY]: error } };
}

function toOpenAiChatMessage(error: ToolError, callId: string) {
  return { role: "tool" as const, tool_call_id: callId, content: errorText(error) };
}

function toOpenAiResponsesItem(error: ToolError, callId: string) {
  return { type: "function_call_output" as const, call_id: callId, output: errorText(error) };
}

function toAnthropicToolResult(error: ToolError, callId: string) {
  const content = errorText(error);
  return { type: "tool_result" as const, tool_use_id: callId, is_error: true, content };
}

const PROBLEM_TYPE = "urn:toolcharter:tool-error:";

/** An RFC 9457 problem document, with the error's own fields as extension members. */
export function toProblem(error: ToolError) {
  const { status, title } = BY_CLASS[error.class];
  return { type: PROBLEM_TYPE + error.class, title, status, detail: errorText(error), ...error };
}

const RENDERERS = {
  mcp: toMcpResult,
  "json-rpc": toJsonRpcError,
  "openai-chat": toOpenAiChatMessage,
  "openai-responses": toOpenAiResponsesItem,
  anthropic: toAnthropicToolResult,
  problem: toProblem,
};

export type ErrorChannel = keyof typeof RENDERERS;
export const ERROR_CHANNELS = Object.keys(RENDERERS) as ErrorChannel[];

/** `callId` is the provider's id of the tool call that is being answered. */
export function renderError(
  error: ToolError,
  channel: ErrorChannel = "mcp",
  callId = "call_1",
): JsonObject {
  return RENDERERS[channel](error, callId);
}

/**
 * Reads one of our errors back from an MCP result, a JSON-RPC error, the envelope of either, an
 * error thrown by an SDK, or a problem document.
 */
export function readToolError(outcome: unknown): ToolError | undefined {
  if (!isJsonObject(outcome)) return undefined;
  if (outcome.jsonrpc !== undefined) return readToolError(outcome.result ?? outcome.error);
  if (typeof outcome.type === "string" && outcome.type.startsWith(PROBLEM_TYPE)) {
    const { type, title, status, detail, ...error } = outcome;
    return isToolError(error) ? error : undefined;
  }
  const carrier = outcome.isError === true ? outcome._meta : outcome.data;
  const error = isJsonObject(carrier) ? carrier[ERROR_META_KEY] : undefined;
  return isToolError(error) ? error : undefined;
}

function isToolError(value: unknown): value is ToolError {
  if (!isJsonObject(value) || !Object.hasOwn(BY_CLASS, String(value.class))) return false;
  const { violations = [] } = value;
  return hasCodeAndMessage(value) && Array.isArray(violations) && violations.every(isViolation);
}

function isViolation(value: unknown): boolean {
  return isJsonObject(value) && hasCodeAndMessage(value) && typeof value.pointer === "string";
}

function hasCodeAndMessage({ code, message }: JsonObject): boolean {
  return typeof code === "string" && typeof message === "string";
}
