// The cheapest MCP server that the gateway accepts, so that the proxies' own cost shows.
import { createServer } from "node:http";

const receipt = { transfer_id: "TRF-1001", status: "completed", amount: 12_500 };
const RESULTS = {
  "server/discover": { supportedVersions: ["2026-07-28"] },
  "tools/call": {
    resultType: "complete",
    content: [{ type: "text", text: JSON.stringify(receipt) }],
    structuredContent: receipt,
  },
};

const server = createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => {
    body += chunk;
  });
  request.on("end", () => {
    const { id, method } = JSON.parse(body);
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method] }));
  });
});
server.keepAliveTimeout = 60_000;
server.listen(0, "127.0.0.1", () => {
  console.error(`The server is running at http://127.0.0.1:${server.address().port}/mcp`);
});
