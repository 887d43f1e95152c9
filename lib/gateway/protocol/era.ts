import type { IncomingHttpHeaders } from "node:http";
import { isJsonObject } from "../../engine/json/value.ts";
import { shorten } from "../../engine/text/phrases.ts";
import { ErrorCode, RpcError } from "./errors.ts";
import type { ClientRequest } from "./message.ts";
import {
  CAPABILITIES_KEY,
  type Era,
  LEGACY_VERSIONS,
  MODERN_VERSION,
  VERSION_KEY,
} from "./revisions.ts";

/** The era that a request speaks, from its `_meta` and its `MCP-Protocol-Version` header. */
export function eraOf({ method, meta }: ClientRequest, headers: IncomingHttpHeaders): Era {
  const header = headers["mcp-protocol-version"] as string | undefined;
  const claimed = meta[VERSION_KEY];
  if (claimed === undefined && header !== MODERN_VERSION) {
    // A handshake settles the version in its body.
    const isSettled = header === undefined || method === "initialize";
    if (isSettled || LEGACY_VERSIONS.includes(header)) return "legacy";
    throw unsupported(header, [MODERN_VERSION, ...LEGACY_VERSIONS]);
  }
  if (typeof claimed !== "string" || !isJsonObject(meta[CAPABILITIES_KEY])) {
    const message = `params._meta must hold ${VERSION_KEY} and ${CAPABILITIES_KEY}.`;
    throw new RpcError(400, ErrorCode.InvalidParams, message);
  }
  if (header !== claimed) {
    const message = "The MCP-Protocol-Version header is missing or differs from the body.";
    throw new RpcError(400, ErrorCode.HeaderMismatch, message);
  }
  if (claimed !== MODERN_VERSION) throw unsupported(claimed, [MODERN_VERSION]);
  return "modern";
}

function unsupported(version: string, supported: string[]): RpcError {
  const data = { supported, requested: shorten(version, 100) };
  return new RpcError(400, ErrorCode.UnsupportedVersion, "Unsupported protocol version.", { data });
}
