import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { Server as LegacyServer } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { listen } from "../../testing/listen.ts";

const INFO = { name: "upstream", version: "1.0.0" };
const OPTIONS = { capabilities: { tools: {} } };

export const textResult = (words) => ({ content: [{ type: "text", text: words }] });
export const structured = (value) => ({
  ...textResult(JSON.stringify(value)),
  structuredContent: value,
});

/** A port that was free a moment ago, for programs that cannot report the one they chose. */
export async function freePort() {
  const { origin, stop } = await listen();
  stop();
  return Number(new URL(origin).port);
}

/**
 * A 2026 server with no SDK, so that it can misbehave. `answer` returns a result, or nothing
 * when it writes the response itself.
 */
export async function startScriptedServer(answer = () => textResult("done")) {
  const calls = [];
  const server = await listen(async (request, response) => {
    const body = await text(request);
    const { id, method, params } = JSON.parse(body);
    const send = (outcome) =>
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
    if (method === "server/discover")
      return send({ result: { supportedVersions: ["2026-07-28"] } });
    const call = { id, method, params, body, headers: request.headers, response, send };
    calls.push(call);
    const result = await answer(call, calls.length);
    if (result?.content || result?.resultType) send({ result });
  });
  return { ...server, calls };
}

/** The official 2026 server, which turns 2025 requests away. */
export async function startModernServer(answer) {
  const calls = [];
  const createInstance = () => {
    const server = new Server(INFO, OPTIONS);
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
      calls.push(params);
      return answer(params, { ...mcpReq, notify: mcpReq.notify });
    });
    return server;
  };
  const server = await listen(
    toNodeHandler(createMcpHandler(createInstance, { legacy: "reject" })),
  );
  return { ...server, calls };
}

/** The official 2025 server, with or without sessions. */
export async function startLegacyServer(answer, { keepsSessions = true } = {}) {
  const calls = [];
  const sessions = new Map();
  const server = await listen(async (request, response) => {
    const sessionId = request.headers["mcp-session-id"];
    if (sessionId) {
      const known = sessions.get(sessionId);
      return known ? known.handleRequest(request, response) : response.writeHead(404).end();
    }
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: keepsSessions ? randomUUID : undefined,
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    });
    const instance = new LegacyServer(INFO, OPTIONS);
    instance.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
      calls.push(params);
      return answer(params, { ...extra, notify: extra.sendNotification });
    });
    await instance.connect(transport);
    await transport.handleRequest(request, response);
  });
  return { ...server, calls, sessions };
}
