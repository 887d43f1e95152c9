import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { request } from "undici";
import { onTestFinished } from "vitest";
import { ERROR_META_KEY } from "../../engine/explain/channels.ts";

export const ERAS = ["2026", "2025"];

/** The official client. With `elicit`, it can put a question to a person. */
export async function connect(url, era = "2026", { token, elicit } = {}) {
  const client = new Client(
    { name: "agent", version: "1.0.0" },
    {
      capabilities: elicit ? { elicitation: { form: {} } } : {},
      versionNegotiation: era === "2026" ? { mode: { pin: "2026-07-28" } } : undefined,
    },
  );
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }) => elicit(params));
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
  );
  onTestFinished(() => client.close());
  return client;
}

/** Posts text or a message as it is. `code` is that of a tool error or a JSON-RPC error. */
export async function post(url, message, headers = {}) {
  const isRaw = typeof message === "string" || Buffer.isBuffer(message);
  const response = await request(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
    body: isRaw ? message : JSON.stringify(message),
  });
  const text = await response.body.text();
  const last = text
    .trim()
    .split("\n")
    .at(-1)
    .replace(/^data: /, "");
  const { result, error } = last.startsWith("{") ? JSON.parse(last) : {};
  const failure = result?._meta?.[ERROR_META_KEY];
  const code = failure?.code ?? error?.code;
  return {
    status: response.statusCode,
    headers: response.headers,
    text,
    result,
    error,
    failure,
    code,
  };
}

/** A well-formed 2026 request, and its headers. */
export function modernRequest(method, params = {}, capabilities = {}) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": capabilities,
    ...params._meta,
  };
  return {
    message: { jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } },
    headers: {
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      "mcp-name": params.name,
    },
  };
}

export function callAt(url, name, values = {}, { token, headers, capabilities, ...params } = {}) {
  const call = modernRequest("tools/call", { name, arguments: values, ...params }, capabilities);
  const authorization = token && `Bearer ${token}`;
  return post(url, call.message, { ...call.headers, authorization, ...headers });
}

/** A 2025 call whose arguments are sent exactly as written. */
export function callWithText(url, name, argumentsText) {
  const params = `{"name":"${name}","arguments":${argumentsText}}`;
  return post(url, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`);
}
