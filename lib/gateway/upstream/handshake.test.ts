import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listen } from "../../testing/listen.ts";
import { startTestGateway, tool } from "../testing/gateway.ts";
import { textResult } from "../testing/servers.ts";

const DONE = { result: textResult("done") };
const failure = (code, message) => ({ error: { code, message } });

/** A server written by hand. `respond` gives a status, and text or a response's own members. */
async function startBefore(respond) {
  const methods = [];
  const upstream = await listen(async (request, response) => {
    if (request.method !== "POST") return response.end();
    const { id, method } = await json(request);
    methods.push(method);
    if (!id) return response.writeHead(202).end();
    const [status, body, headers] = respond(method, request.headers["mcp-session-id"], id);
    const text = typeof body === "string" ? body : JSON.stringify({ jsonrpc: "2.0", id, ...body });
    response.writeHead(status, headers).end(text);
  });
  const { call } = await startTestGateway([tool("write")], { upstream });
  const timesCalled = () => methods.filter((method) => method === "tools/call").length;
  return { methods, timesCalled, write: () => call("write") };
}

test.each([
  [200, failure(-32601, "Method not found")],
  [200, failure(-32000, "Unsupported")],
  [200, { result: {} }],
  [202, ""],
  [404, "Not found"],
  [500, "Internal Server Error"],
])("a server that meets all but tools/call with %i %j is greeted once", async (...refusal) => {
  const { write, methods } = await startBefore((method) =>
    method === "tools/call" ? [200, DONE] : refusal,
  );
  expect([await write(), await write()]).toMatchObject([DONE, DONE]);
  expect(methods).toEqual(["server/discover", "initialize", "tools/call", "tools/call"]);
});

test.each([401, 503])("no call follows a greeting that got %i", async (status) => {
  const { write, timesCalled } = await startBefore(() => [status, ""]);
  expect((await write()).failure.next).not.toContain("may have run");
  expect(timesCalled()).toBe(0);
});

test("a stream's last event needs no blank line", async () => {
  const { write } = await startBefore((_method, _session, id) => [
    200,
    `data: ${JSON.stringify({ jsonrpc: "2.0", id, ...DONE })}`,
    { "content-type": "text/event-stream" },
  ]);
  expect(await write()).toMatchObject(DONE);
});

/** It refuses calls outside the current session. Setting `session` restarts it. */
async function startSessionBound(refusal) {
  const server = { session: "first", isWaking: false };
  const gateway = await startBefore((method, session) => {
    if (method !== "initialize") return session === server.session ? [200, DONE] : refusal;
    if (server.isWaking) return [500, ""];
    const result = { protocolVersion: "2025-06-18" };
    return [200, { result }, { "mcp-session-id": server.session }];
  });
  return { ...gateway, server };
}

test.each([
  [404, "", true],
  [400, failure(-32000, "No valid session ID"), true],
  [404, failure(1, "No such account"), false],
])("after %i %j, the session is renewed; sent again: %s", async (status, body, isResent) => {
  const { write, server, timesCalled } = await startSessionBound([status, body]);
  await write();
  server.session = "second";
  expect(await write()).toMatchObject(isResent ? DONE : body);
  expect(timesCalled()).toBe(isResent ? 3 : 2);
  expect(await write()).toMatchObject(DONE);
});

test("a greeting that failed once does not settle the era", async () => {
  const { write, server } = await startSessionBound([200, failure(-32002, "Not initialized")]);
  server.isWaking = true;
  expect((await write()).code).toBe(-32002);
  server.isWaking = false;
  expect(await write()).toMatchObject(DONE);
});
