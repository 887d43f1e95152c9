import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { listen } from "../../testing/listen.ts";

const PAGE_SIZE = 2;

/** A server on the official SDK that pages through `live.tools`, which a test may replace. */
export async function startLiveServer(tools, { era = "2026" } = {}) {
  const live = { tools, calls: 0, listings: 0, headers: [] };
  const handler = toNodeHandler(
    createMcpHandler(
      () => {
        const server = new Server(
          { name: "live", version: "1.0.0" },
          { capabilities: { tools: {} } },
        );
        server.setRequestHandler("tools/list", ({ params }) => {
          const start = Number(params?.cursor ?? 0);
          const end = start + PAGE_SIZE;
          if (start === 0) live.listings++;
          return {
            tools: live.tools.slice(start, end),
            ...(end < live.tools.length && { nextCursor: String(end) }),
          };
        });
        server.setRequestHandler("tools/call", () => {
          live.calls++;
          return { content: [] };
        });
        return server;
      },
      { legacy: era === "2026" ? "reject" : "stateless" },
    ),
  );
  const address = await listen((request, response) => {
    live.headers.push(request.headers);
    const isTooNew = era === "2025" && request.headers["mcp-protocol-version"]?.startsWith("2026");
    if (isTooNew) response.writeHead(400).end("Unsupported protocol version");
    else handler(request, response);
  });
  return Object.assign(live, address);
}
