import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import ipaddr from "ipaddr.js";
import { ErrorCode, RpcError } from "../protocol/errors.ts";

const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?$/;
const USUAL_LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"];

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, "$1");
  if (address === "localhost") return true;
  return ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback";
}

interface OriginSettings {
  host: string;
  allowedHosts: string[];
  allowedOrigins: string[];
}

/** Keeps web pages out: a foreign `Origin` is a cross-site call, a foreign `Host` is DNS rebinding. */
export function createOriginCheck(
  settings: OriginSettings,
): (headers: IncomingHttpHeaders) => void {
  const hosts = new Set(
    [...USUAL_LOOPBACK_NAMES, ...settings.allowedHosts].map((host) => host.toLowerCase()),
  );
  const trustsLocalPages = isLoopback(settings.host);

  const allowsHost = (header: string): boolean => {
    const host = HOST_AND_PORT.exec(header.toLowerCase())?.[1];
    return host !== undefined && (hosts.has(host) || isLoopback(host));
  };
  const allowsOrigin = (origin: string): boolean =>
    settings.allowedOrigins.includes(origin) ||
    (trustsLocalPages && URL.canParse(origin) && isLoopback(new URL(origin).hostname));

  return ({ host = "", origin }) => {
    if (!allowsHost(host)) {
      throw new RpcError(403, ErrorCode.Forbidden, "This Host is not in allowedHosts.");
    }
    if (origin !== undefined && !allowsOrigin(origin)) {
      throw new RpcError(403, ErrorCode.Forbidden, "This Origin is not in allowedOrigins.");
    }
  };
}

/** Lets a page whose origin has passed the check read the answer. True if that was all it asked. */
export function allowCrossOrigin(request: IncomingMessage, response: ServerResponse): boolean {
  const { origin, "access-control-request-headers": wanted = "" } = request.headers;
  if (origin === undefined) return false;
  response.setHeader("access-control-allow-origin", origin);
  response.setHeader("access-control-expose-headers", "mcp-session-id, www-authenticate");
  response.setHeader("vary", "origin");
  if (request.method !== "OPTIONS") return false;
  response.setHeader("access-control-allow-methods", "POST, DELETE");
  response.writeHead(204, { "access-control-allow-headers": wanted }).end();
  return true;
}
