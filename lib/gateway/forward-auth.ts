import { toJsonRpcError, toMcpResult } from "../engine/explain/channels.ts";
import type { ServedTool } from "./manifest/served-tool.ts";
import { eraOf } from "./protocol/era.ts";
import { ErrorCode, RpcError } from "./protocol/errors.ts";
import type { ClientMessage, ClientRequest } from "./protocol/message.ts";
import { resultFor } from "./protocol/results.ts";
import { Refusal } from "./refusal.ts";
import type { Services, Visit } from "./services.ts";
import { checkArguments } from "./steps/arguments.ts";
import { checkMethodHeader, checkNameHeader, checkParameterHeaders } from "./steps/headers.ts";
import { findTool } from "./steps/listing.ts";
import { failureOf } from "./steps/record.ts";
import { traceOf } from "./trace.ts";

/** Marks a denial whose body is an `isError` result, for the proxy to relay with status 200. */
const RELAY_AS_RESULT = 422;
const CALL_PARAMETERS = ["name", "arguments", "_meta", "inputResponses", "requestState", "task"];

/**
 * Tells another proxy whether to forward a message: 200 allows it, and any other status denies it
 * with a body for the client. Hooks read 200 as "allow", so no denial may carry that status.
 */
export function checkMessage(
  message: ClientMessage,
  visit: Visit,
  services: Services,
  { asResult }: { asResult: boolean },
): void {
  const { reply } = visit;
  try {
    if (message.kind === "request") checkRequest(message, visit, services);
    reply.empty(200);
  } catch (error) {
    if (error instanceof RpcError && error.status === 200) {
      throw new RpcError(400, error.code, error.message, error.details);
    }
    if (!(error instanceof Refusal) || message.kind !== "request") throw error;
    if (!asResult) {
      const { code, message: text, data } = toJsonRpcError(error.error);
      throw new RpcError(400, code, text, { data });
    }
    reply.result(
      resultFor(eraOf(message, visit.headers), toMcpResult(error.error)),
      RELAY_AS_RESULT,
    );
  }
}

function checkRequest(
  request: ClientRequest,
  { caller, headers }: Visit,
  services: Services,
): void {
  const era = eraOf(request, headers);
  checkMethodHeader(request, headers, era);
  if (request.method !== "tools/call") return;

  const startedAt = performance.now();
  const traceId = traceOf(request.meta.traceparent ?? headers.traceparent).id;
  let tool: ServedTool | undefined;
  let ended = { outcome: "allowed" };
  try {
    // The proxy forwards the caller's own bytes, and some servers read "Arguments" as "arguments".
    if (!Object.keys(request.params).every((key) => CALL_PARAMETERS.includes(key))) {
      throw new RpcError(
        400,
        ErrorCode.InvalidParams,
        "params has a member that MCP does not define.",
      );
    }
    checkNameHeader(request, headers, era);
    tool = findTool(services.catalogue, caller, request.params.name);
    checkParameterHeaders(request, tool, headers, era);
    checkArguments(request, tool);
  } catch (error) {
    ended = failureOf(error);
    throw error;
  } finally {
    services.recorder.recordCall({ caller, tool, traceId, startedAt, attempts: 0, ...ended });
  }
}
