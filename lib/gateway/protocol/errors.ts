import type { JsonValue } from "../../engine/json/value.ts";

export const ErrorCode = {
  Parse: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  Internal: -32603,
  HeaderMismatch: -32020,
  MissingCapability: -32021,
  UnsupportedVersion: -32022,
  /** What 2025 servers give for a request that their transport will not take. */
  LegacyTransport: -32000,
  // Ours lie outside the range that JSON-RPC and MCP reserve.
  Unauthenticated: -31401,
  Forbidden: -31403,
  Unavailable: -31503,
} as const;

interface ErrorDetails {
  data?: JsonValue;
  headers?: Record<string, string>;
  /** What the log and the metrics call it, where a tool call can end this way. */
  outcome?: string;
}

/** A request that ends in a JSON-RPC error, with the HTTP status that carries it. */
export class RpcError extends Error {
  override name = "RpcError";

  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}
