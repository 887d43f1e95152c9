import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listen } from "../../testing/listen.ts";
import { READ_ONLY, startTestGateway, tool } from "../testing/gateway.ts";
import { startScriptedServer, textResult } from "../testing/servers.ts";

const RETRIES = { maxRetries: 2, idempotencyKeyArgument: "key" };
const errors = [
  { code: "ledger_busy", class: "transient", message: "Busy." },
  { code: "no_funds", class: "business", message: "No funds.", next: "Ask for another account." },
];
const CONTRACTS = [
  tool("read", { ...READ_ONLY, errors, policy: { maxRetries: 2 } }),
  tool("write", { errors, policy: RETRIES }),
  tool("plain", READ_ONLY),
];
const status = (code, page) => (call) => void call.response.writeHead(code).end(page);
const failing = (words) => () => ({ ...textResult(words), isError: true });

test.each([
  ["read", {}, 3, "upstream_unavailable"],
  ["plain", {}, 1, "upstream_unavailable"],
  ["write", { key: "k1" }, 3, "outcome_unknown"],
  ["write", { key: "" }, 1, "outcome_unknown"],
  ["write", {}, 1, "outcome_unknown"],
])("on 503, %s with %j is sent %i times", async (name, values, times, code) => {
  const gateway = await startTestGateway(CONTRACTS, { answer: status(503) });
  expect((await gateway.call(name, values)).code).toBe(code);
  expect(gateway.server.calls.map(({ params }) => params.arguments)).toEqual(
    Array(times).fill(values),
  );
});

test.each([
  ["a dropped connection", (call) => void call.response.destroy(), 2],
  ["a declared transient error", failing("ledger_busy: try later"), 2],
  ["a declared business error", failing("no_funds"), 1],
  ["an undeclared error", failing("No."), 1],
  ["HTTP 500", status(500), 1],
  ["HTTP 401", status(401), 1],
])("after %s, a read is sent %3$i times in all", async (_case, fail, times) => {
  const answer = (call, count) => (count === 1 ? fail(call) : textResult("done"));
  const gateway = await startTestGateway(CONTRACTS, { answer });
  const { result } = await gateway.call("read");
  expect(gateway.server.calls).toHaveLength(times);
  expect(result.isError === true).toBe(times === 1);
});

test.each(["ledger_busy", "no_funds", "Input validation error: the key is used"])(
  "a later '%s' does not hide an attempt that may have run",
  async (words) => {
    const answer = (call, count) => (count === 1 ? status(504)(call) : failing(words)());
    const gateway = await startTestGateway(CONTRACTS, { answer });
    expect((await gateway.call("write", { key: "k1" })).code).toBe("outcome_unknown");
  },
);

test("a mutation is in doubt after any status that can follow its start", async () => {
  const answer = (call) => status(call.params.arguments.status)(call);
  const gateway = await startTestGateway(CONTRACTS, { answer });
  const inDoubt = [];
  for (const status of [303, 400, 401, 408, 429, 499, 500]) {
    const { failure } = await gateway.call("write", { status });
    if (failure.next.includes("must not be repeated")) inDoubt.push(status);
  }
  expect(inDoubt).toEqual([303, 408, 499, 500]);
});

test("a mutation that never left the gateway is not in doubt", async () => {
  const upstream = await startScriptedServer();
  upstream.stop();
  const gateway = await startTestGateway(CONTRACTS, { upstream });
  expect((await gateway.call("write")).code).toBe("upstream_unavailable");
  expect(gateway.records()[0].cause).toContain("ECONNREFUSED");
});

test.each([
  ["an HTML page", status(500, "<html><body>secret-host</body></html>")],
  ["an HTML page with status 200", status(200, "<html><body>secret-host</body></html>")],
  ["part of an HTML page", failing("Failed: <h1>Bad Gateway</h1><p>secret-host</p>")],
  ["a Node stack", failing("Error: x\n    at run (/srv/secret-host/app.js:10:5)")],
  ["a Python stack", failing('Traceback (most recent call last):\n  File "secret-host", line 1')],
  ["an internal error", (call) => call.send({ error: { code: -32603, message: "secret-host" } })],
  [
    "a stack in an error's data",
    (call) =>
      call.send({ error: { code: 1, message: "x", data: "\tat a.B.c(secret-host.java:3)" } }),
  ],
  ["another request's answer", (call) => call.send({ id: "x", result: textResult("secret-host") })],
])("%s becomes a stable code", async (_case, answer) => {
  const gateway = await startTestGateway(CONTRACTS, { answer });
  const { code, text, failure } = await gateway.call("write");
  expect(code).toBe("upstream_error");
  expect(failure.next).toContain("must not be repeated");
  expect(text).not.toContain("secret-host");
});

test("a server's own JSON-RPC refusal is passed on", async () => {
  const error = { code: -32000, message: "No such account.", data: { field: "account" } };
  const gateway = await startTestGateway(CONTRACTS, { answer: (call) => call.send({ error }) });
  expect((await gateway.call("read")).error).toEqual(error);
});

test("a declared error gains its class and what to do next", async () => {
  const gateway = await startTestGateway(CONTRACTS, { answer: failing("no_funds: 5 short") });
  const { result, failure } = await gateway.call("write");
  expect(failure).toEqual(errors[1]);
  expect(result.content.map(({ text }) => text)).toEqual(["no_funds: 5 short", errors[1].next]);
});

test("a declared error that the server threw is told in the contract's words", async () => {
  const error = { code: -32603, message: "no_funds: row 7 of secret-table" };
  const gateway = await startTestGateway(CONTRACTS, { answer: (call) => call.send({ error }) });
  const { failure, text } = await gateway.call("write");
  expect(failure).toEqual(errors[1]);
  expect(text).not.toContain("secret-table");
});

test("a server's redirect is followed within its origin, and never out of it", async () => {
  const elsewhere = await startScriptedServer();
  const redirecting = (location) =>
    listen(async (request, response) => {
      if (request.url === "/mcp") return response.writeHead(307, { location }).end();
      const { id } = await json(request);
      response.end(JSON.stringify({ jsonrpc: "2.0", id, result: textResult("done") }));
    });
  const codeAfter = async (location) => {
    const gateway = await startTestGateway(CONTRACTS, { upstream: await redirecting(location) });
    return (await gateway.call("write")).code;
  };
  expect(await codeAfter("/mcp/")).toBeUndefined();
  expect(await codeAfter(elsewhere.url)).toBe("upstream_error");
  expect(elsewhere.calls).toEqual([]);
});
