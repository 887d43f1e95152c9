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
  /** The server understood neither greeting, so only a call's result shows that this is right. */
  isGuess?: boolean;
}

/** Posts one request or notification that is not a tool call. */
export type Send = (
  message: { method: string; params?: JsonObject },
  headers: Record<string, string>,
) => Promise<Answer | Fault>;

const MODERN_LINK: Link = {
  kind: "link",
  era: "modern",
  headers: { "mcp-protocol-version": MODERN_VERSION },
};

/** How servers that know only `tools/call` meet a greeting. With any other status, a call fails too. */
const NO_HANDSHAKE_STATUSES: unknown[] = [200, 202, 204, 400, 404, 405, 422, 500, 501];

/** How the 2025 SDKs refuse a request that lacks a session, or names an unknown version. */
const TRANSPORT_CODES: unknown[] = [ErrorCode.LegacyTransport, ErrorCode.InvalidRequest];

export function modernEnvelope(capabilities: JsonObject): JsonObject {
  return {
    [VERSION_KEY]: MODERN_VERSION,
    [CAPABILITIES_KEY]: capabilities,
    [CLIENT_INFO_KEY]: GATEWAY_INFO,
  };
}

/** Finds a server's era with harmless requests, before any tool call is sent. */
export async function discover(send: Send, capabilities: JsonObject): Promise<Link | Fault> {
  const params = { _meta: modernEnvelope({}) };
  const outcome = await send(
    { method: "server/discover", params },
    { ...MODERN_LINK.headers, "mcp-method": "server/discover" },
  );
  if (outcome.kind === "fault" && outcome.reason === "unreachable") return outcome;
  const versions = resultOf(outcome)?.supportedVersions;
  if (Array.isArray(versions) && versions.includes(MODERN_VERSION)) return MODERN_LINK;
  return initialize(send, capabilities);
}

export async function initialize(send: Send, capabilities: JsonObject): Promise<Link | Fault> {
  const params = { protocolVersion: NEWEST_LEGACY_VERSION, capabilities, clientInfo: GATEWAY_INFO };
  const outcome = await send({ method: "initialize", params }, {});
  const result = resultOf(outcome);
  if (outcome.kind === "fault" || !result) {
    if (NO_HANDSHAKE_STATUSES.includes(outcome.status)) return { ...MODERN_LINK, isGuess: true };
    if (outcome.kind === "fault") return outcome;
    return { kind: "fault", reason: "no-answer", status: outcome.status };
  }

  const version = result.protocolVersion;
  const isLegacy =
    typeof version === "string" && /^\d{4}-\d\d-\d\d$/.test(version) && version < MODERN_VERSION;
  if (!isLegacy) return MODERN_LINK;
  const headers: Record<string, string> = { "mcp-protocol-version": version };
  if (outcome.sessionId) headers["mcp-session-id"] = outcome.sessionId;
  await send({ method: "notifications/initialized" }, headers);
  return { kind: "link", era: "legacy", headers };
}

/**
 * Whether the server turned a request away unread, because it has restarted or changed era. Only
 * then may a call of any kind be sent again.
 */
export function wasUnread(link: Link, outcome: Answer | Fault): boolean {
  if (outcome.status !== 400 && outcome.status !== 404) return false;
  const { code, message } = errorOf(outcome);
  if (code === ErrorCode.UnsupportedVersion) return true;
  // An answer to this very request may be the tool's own, so it has to blame the session.
  if (outcome.kind === "answer") return typeof message === "string" && /session/i.test(message);
  return hasSession(link) ? code !== ErrorCode.MethodNotFound : TRANSPORT_CODES.includes(code);
}

/** Whether the next call should greet the server again. A session is not given up as lightly. */
export function isStale(link: Link, outcome: Answer | Fault): boolean {
  if (outcome.status === 404) return true;
  return outcome.status === 400 && (!hasSession(link) || wasUnread(link, outcome));
}

export function hasSession(link: Link): boolean {
  return "mcp-session-id" in link.headers;
}

export function resultOf(outcome: Answer | Fault): JsonObject | undefined {
  const result = outcome.kind === "answer" ? outcome.message.result : undefined;
  return isJsonObject(result) ? result : undefined;
}

function errorOf(outcome: Answer | Fault): { code?: unknown; message?: unknown } {
  if (outcome.kind === "fault") return { code: outcome.errorCode };
  return isJsonObject(outcome.message.error) ? outcome.message.error : {};
}
