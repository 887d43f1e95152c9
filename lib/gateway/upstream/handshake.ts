import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import { ErrorCode } from "../protocol/errors.ts";
import {
  CAPABILITIES_KEY,
  CLIENT_INFO_KEY,
  type Era,
  GATEWAY_INFO,
  MODERN_VERSION,
  NEWEST_LEGACY_VERSION,
  VERSION_KEY,
} from "../protocol/revisions.ts";
import type { Answer, Fault } from "./exchange.ts";

/** How to speak to a server. */
export interface Link {
  kind: "link";
  era: Era;
  /** The protocol version, and the session where the server keeps them. */
  headers: Record<string, string>;
}

/** Posts one message that is not a tool call. */
export type Send = (
  message: JsonObject,
  headers: Record<string, string>,
) => Promise<Answer | Fault>;

const MODERN_LINK: Link = {
  kind: "link",
  era: "modern",
  headers: { "mcp-protocol-version": MODERN_VERSION },
};

/** How a server that has no handshake refuses one. */
const NO_HANDSHAKE_CODES: unknown[] = [
  ErrorCode.MethodNotFound,
  ErrorCode.InvalidParams,
  ErrorCode.HeaderMismatch,
  ErrorCode.UnsupportedVersion,
];

export function modernEnvelope(capabilities: JsonObject): JsonObject {
  return {
    [VERSION_KEY]: MODERN_VERSION,
    [CAPABILITIES_KEY]: capabilities,
    [CLIENT_INFO_KEY]: GATEWAY_INFO,
  };
}

/** Finds a server's era with harmless requests, so that no tool call is ever sent on a guess. */
export async function discover(send: Send, capabilities: JsonObject): Promise<Link | Fault> {
  const params = { _meta: modernEnvelope({}) };
  const outcome = await send(
    { jsonrpc: "2.0", id: 0, method: "server/discover", params },
    { ...MODERN_LINK.headers, "mcp-method": "server/discover" },
  );
  if (outcome.kind === "fault" && outcome.reason === "unreachable") return outcome;
  const versions = resultOf(outcome)?.supportedVersions;
  if (Array.isArray(versions) && versions.includes(MODERN_VERSION)) return MODERN_LINK;
  return initialize(send, capabilities);
}

export async function initialize(send: Send, capabilities: JsonObject): Promise<Link | Fault> {
  const params = { protocolVersion: NEWEST_LEGACY_VERSION, capabilities, clientInfo: GATEWAY_INFO };
  const outcome = await send({ jsonrpc: "2.0", id: 0, method: "initialize", params }, {});
  if (NO_HANDSHAKE_CODES.includes(errorCodeOf(outcome))) return MODERN_LINK;
  if (outcome.kind === "fault") return outcome;
  const result = resultOf(outcome);
  if (!result) return { kind: "fault", reason: "no-answer", status: outcome.status };

  const version = result.protocolVersion;
  const isLegacy =
    typeof version === "string" && /^\d{4}-\d\d-\d\d$/.test(version) && version < MODERN_VERSION;
  if (!isLegacy) return MODERN_LINK;
  const headers: Record<string, string> = { "mcp-protocol-version": version };
  if (outcome.sessionId) headers["mcp-session-id"] = outcome.sessionId;
  await send({ jsonrpc: "2.0", method: "notifications/initialized" }, headers);
  return { kind: "link", era: "legacy", headers };
}

/**
 * Whether the server turned a request away unread, because it has restarted or changed era. Only
 * then may a call of any kind be sent again.
 */
export function isStale(link: Link, outcome: Answer | Fault): boolean {
  if (outcome.status !== 400 && outcome.status !== 404) return false;
  if ("mcp-session-id" in link.headers && (outcome.kind === "fault" || outcome.status === 404)) {
    return errorCodeOf(outcome) !== ErrorCode.MethodNotFound;
  }
  const code = errorCodeOf(outcome);
  const isRefusedByTransport = code === ErrorCode.LegacyTransport && outcome.kind === "fault";
  return code === ErrorCode.UnsupportedVersion || isRefusedByTransport;
}

function resultOf(outcome: Answer | Fault): JsonObject | undefined {
  const result = outcome.kind === "answer" ? outcome.message.result : undefined;
  return isJsonObject(result) ? result : undefined;
}

function errorCodeOf(outcome: Answer | Fault): unknown {
  if (outcome.kind === "fault") return outcome.errorCode;
  return isJsonObject(outcome.message.error) ? outcome.message.error.code : undefined;
}
