import { expect, test } from "vitest";
import { connect, post } from "../testing/clients.ts";
import { startTestGateway, tool } from "../testing/gateway.ts";

const QUERY = tool("query", {
  inputSchema: {
    type: "object",
    properties: {
      region: { type: "string", "x-mcp-header": "Region" },
      page: { type: "object", properties: { size: { type: "integer", "x-mcp-header": "Size" } } },
    },
  },
});

test.each([
  ["another method", { "mcp-method": "tools/list" }],
  ["no method", { "mcp-method": undefined }],
  ["another name", { "mcp-name": "harmless" }],
  ["no name", { "mcp-name": undefined }],
  ["another value", { "mcp-param-region": "us" }],
  ["no value", { "mcp-param-region": undefined }],
  ["a value that the body lacks", { "mcp-param-size": "5" }],
  ["broken base64", { "mcp-param-region": "=?base64?Z!XU=?=" }],
])("headers that give %s are refused", async (_case, changed) => {
  const gateway = await startTestGateway([QUERY, tool("harmless")]);
  const headers = { "mcp-param-region": "eu", ...changed };
  const answer = await gateway.call("query", { region: "eu" }, { headers });
  expect(answer).toMatchObject({ status: 400, code: -32020 });
  expect(gateway.server.calls).toEqual([]);
});

test("a 2025 client is held to the headers that it sends", async () => {
  const { url } = await startTestGateway([QUERY, tool("harmless")]);
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "query" } };
  expect((await post(url, message, { "mcp-name": "harmless" })).code).toBe(-32020);
  expect((await post(url, message)).code).toBeUndefined();
});

test.each(["2026", "2025"])("the server's headers come from a %s client's body", async (era) => {
  const gateway = await startTestGateway([QUERY]);
  const client = await connect(gateway.url, era);
  await client.listTools();
  await client.callTool({ name: "query", arguments: { region: "Zürich", page: { size: 5 } } });
  expect(gateway.server.calls[0].headers).toMatchObject({
    "mcp-method": "tools/call",
    "mcp-name": "query",
    "mcp-param-region": "=?base64?WsO8cmljaA==?=",
    "mcp-param-size": "5",
  });
});
