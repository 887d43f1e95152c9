import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server, type Tool } from "@modelcontextprotocol/server";

/** An MCP server on loopback that lists whatever `tools` gives. It ends with the test worker. */
export async function serveTools(tools: () => object[]): Promise<URL> {
  const handler = createMcpHandler(() => {
    const server = new Server({ name: "live", version: "1.0.0" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: tools() as Tool[] }));
    return server;
  });
  const http = createServer(toNodeHandler(handler)).listen(0, "127.0.0.1").unref();
  await once(http, "listening");
  return new URL(`http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`);
}
