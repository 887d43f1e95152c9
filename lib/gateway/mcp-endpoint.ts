import type { JsonObject } from "../engine/json/value.ts";
import { addressOf, sessionKeyOf } from "./client.ts";
import { callTool } from "./pipeline.ts";
import { listCapabilities } from "./protocol/capabilities.ts";
import { eraOf } from "./protocol/era.ts";
import { ErrorCode, RpcError } from "./protocol/errors.ts";
import { mintSessionId } from "./protocol/legacy-session.ts";
import { type ClientMessage, type ClientRequest, isRequestId } from "./protocol/message.ts";
import { resultFor } from "./protocol/results.ts";
import {
  type Era,
  GATEWAY_INFO,
  LEGACY_VERSIONS,
  MODERN_VERSION,
  NEWEST_LEGACY_VERSION,
} from "./protocol/revisions.ts";
import type { Services, Visit } from "./services.ts";
import { checkMethodHeader } from "./steps/headers.ts";
import { listTools } from "./steps/listing.ts";

const CAPABILITIES = { tools: {} };
/** A list depends on its caller, and a release may replace it at any moment. */
const CACHE_HINTS = { ttlMs: 0, cacheScope: "private" };

/** Answers one message posted to /mcp. Only `tools/call` ever reaches a server. */
export function serveMessage(
  message: ClientMessage,
  visit: Visit,
  services: Services,
): Promise<void> | undefined {
  if (message.kind !== "request") return deliver(message, visit, services);
  const era = eraOf(message, visit.headers);
  if (message.method === "tools/call") return callTool(message, era, visit, services);

  checkMethodHeader(message, visit.headers, era);
  if (era === "legacy" && message.method === "initialize") initialize(message, visit);
  else if (message.method === "tools/list") list(message, era, visit, services);
  else visit.reply.result(resultFor(era, answer(message, era)));
  return undefined;
}

/** Ends the sessions that servers keep for a 2025 client which is leaving. */
export function releaseSessions({ caller, headers }: Visit, { upstreams }: Services): void {
  for (const upstream of upstreams.all()) upstream.endSession(sessionKeyOf(caller, headers));
}

function list({ params }: ClientRequest, era: Era, visit: Visit, { catalogue }: Services): void {
  if (params.cursor != null) {
    throw new RpcError(200, ErrorCode.InvalidParams, "The list has one page, so no cursor.");
  }
  const rest = resultFor(era, era === "modern" ? { ...CACHE_HINTS } : {});
  visit.reply.toolList(listTools(catalogue, visit.caller, era), rest);
}

function answer({ method }: ClientRequest, era: Era): JsonObject {
  if (era === "legacy" && method === "ping") return {};
  if (era === "modern" && method === "server/discover") {
    return { supportedVersions: [MODERN_VERSION], capabilities: CAPABILITIES, ...CACHE_HINTS };
  }
  // To a 2025 client, 404 would mean that its session is gone.
  const status = era === "modern" ? 404 : 200;
  throw new RpcError(status, ErrorCode.MethodNotFound, "The gateway serves only tools.");
}

function initialize({ params }: ClientRequest, { reply }: Visit): void {
  const agreed = LEGACY_VERSIONS.find((version) => version === params.protocolVersion);
  const result = {
    protocolVersion: agreed ?? NEWEST_LEGACY_VERSION,
    capabilities: CAPABILITIES,
    serverInfo: GATEWAY_INFO,
  };
  const sessionId = mintSessionId(listCapabilities(params.capabilities));
  reply.result(result, 200, { "mcp-session-id": sessionId });
}

/** Takes a 2025 client's answer or cancellation to the call that it is for. */
async function deliver(
  message: Exclude<ClientMessage, ClientRequest>,
  { caller, headers, reply }: Visit,
  { mailbox }: Services,
): Promise<void> {
  const sessionKey = sessionKeyOf(caller, headers);
  if (message.kind === "response") {
    await mailbox.deliver(addressOf(sessionKey, "question", message.id), message.answer);
  } else if (message.method === "notifications/cancelled") {
    const { requestId } = message.params;
    if (isRequestId(requestId)) await mailbox.deliver(addressOf(sessionKey, "call", requestId), {});
  }
  reply.empty(202);
}
