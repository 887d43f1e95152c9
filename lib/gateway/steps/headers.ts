import type { IncomingHttpHeaders } from "node:http";
import { getAtPointer } from "../../engine/json/pointer.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import type { ServedTool } from "../manifest/served-tool.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import { decodeHeaderValue, encodeHeaderValue } from "../protocol/header-values.ts";
import type { ClientRequest } from "../protocol/message.ts";
import type { Era } from "../protocol/revisions.ts";

// Proxies route and authorize by these headers, so they must say what the body says. A 2025 client
// need not send them, but is held to any that it does. Every decision is then made from the body.

const DECIMAL = /^-?\d+(\.\d+)?$/;

export function checkMethodHeader(
  { method }: ClientRequest,
  headers: IncomingHttpHeaders,
  era: Era,
): void {
  const sent = headers["mcp-method"];
  if (sent === undefined ? era === "modern" : sent !== method) throw mismatch("Mcp-Method");
}

export function checkNameHeader(
  { params }: ClientRequest,
  headers: IncomingHttpHeaders,
  era: Era,
): void {
  if (!agrees(headers["mcp-name"], params.name, era)) throw mismatch("Mcp-Name");
}

export function checkParameterHeaders(
  { params }: ClientRequest,
  tool: ServedTool,
  headers: IncomingHttpHeaders,
  era: Era,
): void {
  for (const { header, pointer } of tool.headerParameters) {
    const value = getAtPointer(params.arguments, pointer);
    if (!agrees(headers[header], value, era)) throw mismatch(header);
  }
}

/** The headers for the server, written afresh from what was validated. */
export function routingHeadersOf(tool: ServedTool, values: JsonValue): Record<string, string> {
  const headers: Record<string, string> = {
    "mcp-method": "tools/call",
    "mcp-name": encodeHeaderValue(tool.upstreamName),
  };
  for (const { header, pointer } of tool.headerParameters) {
    const value = getAtPointer(values, pointer);
    if (hasHeaderForm(value)) headers[header] = encodeHeaderValue(String(value));
  }
  return headers;
}

function agrees(
  sent: string | string[] | undefined,
  value: JsonValue | undefined,
  era: Era,
): boolean {
  if (!hasHeaderForm(value)) return sent === undefined;
  if (typeof sent !== "string") return era === "legacy";
  const text = decodeHeaderValue(sent);
  if (typeof value === "number" && DECIMAL.test(text ?? "")) return Number(text) === value;
  return text === String(value);
}

function hasHeaderForm(value: JsonValue | undefined): value is string | number | boolean {
  if (Number.isInteger(value)) return Number.isSafeInteger(value);
  return value !== undefined && typeof value !== "object";
}

function mismatch(header: string): RpcError {
  const message = `The ${header} header is missing or differs from the body.`;
  return new RpcError(400, ErrorCode.HeaderMismatch, message, { outcome: "header_mismatch" });
}
