import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect, ERAS, modernRequest, post } from "./testing/clients.ts";
import { KEYS, PATIENTLY, startTestGateway, TRANSFER, tool } from "./testing/gateway.ts";
import { startLegacyServer, startModernServer, structured, textResult } from "./testing/servers.ts";

const SERVERS = {
  "2026": startModernServer,
  "session-bound 2025": startLegacyServer,
};
const PAIRS = ERAS.flatMap((era) => Object.keys(SERVERS).map((kind) => [era, kind]));
const NAME_FORM = {
  message: "Whose account?",
  requestedSchema: { type: "object", properties: { name: { type: "string" } } },
};
const answersAda = () => ({ action: "accept", content: { name: "Ada" } });

describe.each(PAIRS)("the official %s client before an official %s server", (era, kind) => {
  test("lists, is refused an invalid call, and makes a valid one", async () => {
    const upstream = await SERVERS[kind](({ arguments: values }) => structured(values));
    const outputSchema = { type: "object", required: ["amount"] };
    const { url } = await startTestGateway([{ ...TRANSFER, outputSchema }], { upstream });
    const client = await connect(url, era);

    expect((await client.listTools()).tools).toMatchObject([{ name: "transfer", outputSchema }]);
    const refused = await client.callTool({ name: "transfer", arguments: { amount: 12_500 } });
    expect(refused.isError).toBe(true);
    expect(refused.content[0].text).toContain("approval_code");
    expect(upstream.calls).toEqual([]);

    const result = await client.callTool({ name: "transfer", arguments: { amount: 5 } });
    expect(result.structuredContent).toEqual({ amount: 5 });
    expect(upstream.calls).toHaveLength(1);
  });

  test("receives progress, and its cancellation reaches the server", async () => {
    let wasCancelled = false;
    const upstream = await SERVERS[kind](async ({ _meta }, { notify, signal }) => {
      const params = { progressToken: _meta.progressToken, progress: 1, total: 2 };
      await notify({ method: "notifications/progress", params });
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      wasCancelled = true;
      return textResult("too late");
    });
    const gateway = await startTestGateway([tool("slow")], { upstream });
    const client = await connect(gateway.url, era);

    const stop = new AbortController();
    const seen = [];
    const onprogress = (progress) => {
      seen.push(progress);
      stop.abort();
    };
    const call = client.callTool({ name: "slow" }, { signal: stop.signal, onprogress });
    await expect(call).rejects.toThrow();
    expect(seen).toMatchObject([{ progress: 1, total: 2 }]);
    await expect.poll(() => wasCancelled, PATIENTLY).toBe(true);
    await expect.poll(gateway.records, PATIENTLY).toMatchObject([{ outcome: "cancelled" }]);
  });

  test("gets a list as a structured result, in its own era's form", async () => {
    const isWrapped = kind !== "2026";
    const upstream = await SERVERS[kind](() => structured(isWrapped ? { result: [1] } : [1]));
    const outputSchema = {
      type: "array",
      items: { $ref: "#/$defs/Count" },
      $defs: { Count: { type: "integer" } },
    };
    const { url } = await startTestGateway([tool("counts", { outputSchema })], { upstream });
    const client = await connect(url, era);
    await client.listTools();
    const { structuredContent } = await client.callTool({ name: "counts" });
    expect(structuredContent).toEqual(era === "2026" ? [1] : { result: [1] });
  });
});

test.each(ERAS)("a %s client answers a 2026 server's input_required, counted once", async (era) => {
  const upstream = await startModernServer((_params, { inputResponses, requestState }) =>
    inputResponses
      ? textResult(`${inputResponses.who.content.name} ${requestState()}`)
      : {
          resultType: "input_required",
          inputRequests: { who: { method: "elicitation/create", params: NAME_FORM } },
          requestState: "step-2",
        },
  );
  const greet = tool("greet", { policy: { maxCallsPerTask: 1 } });
  const { url } = await startTestGateway([greet], { upstream });
  const client = await connect(url, era, { elicit: answersAda });
  expect((await client.callTool({ name: "greet" })).content[0].text).toBe("Ada step-2");
  expect((await client.callTool({ name: "greet" })).content[0].text).toContain(
    "task_limit_reached",
  );
});

test("a 2025 server's question reaches a 2025 client in the middle of the call", async () => {
  const upstream = await startLegacyServer(async (_params, { sendRequest }) => {
    const question = { method: "elicitation/create", params: NAME_FORM };
    return textResult((await sendRequest(question, ElicitResultSchema)).content.name);
  });
  const { url } = await startTestGateway([tool("greet")], { upstream });
  const client = await connect(url, "2025", { elicit: answersAda });
  expect((await client.callTool({ name: "greet" })).content[0].text).toBe("Ada");
});

test("the first SDK's client reads a refusal from a tool with an output schema", async () => {
  const upstream = await startLegacyServer(() => structured({ ok: true }), {
    keepsSessions: false,
  });
  const outputSchema = { type: "object", required: ["ok"] };
  const { url } = await startTestGateway([{ ...TRANSFER, outputSchema }], { upstream });
  const client = new FirstClient({ name: "agent", version: "1.0.0" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  onTestFinished(() => client.close());

  await client.listTools();
  expect((await client.callTool({ name: "transfer", arguments: {} })).isError).toBe(true);
  const result = await client.callTool({ name: "transfer", arguments: { amount: 1 } });
  expect(result.structuredContent).toEqual({ ok: true });
});

describe("a session-bound server", () => {
  const agents = [
    { name: "one", key: { env: "ONE" } },
    { name: "two", key: { env: "TWO" } },
  ];
  const tellSession = (_params, { sessionId }) => textResult(sessionId);

  test("keeps one session for each caller, and gets a new one after a restart", async () => {
    const upstream = await startLegacyServer(tellSession);
    const gateway = await startTestGateway([tool("write")], { upstream, config: { agents } });
    const sessionOf = async (token) =>
      (await gateway.call("write", {}, { token })).result.content[0].text;

    const first = await sessionOf(KEYS.ONE);
    expect(await sessionOf(KEYS.ONE)).toBe(first);
    expect(await sessionOf(KEYS.TWO)).not.toBe(first);

    upstream.sessions.clear();
    const renewed = await sessionOf(KEYS.ONE);
    expect([...upstream.sessions.keys()]).toEqual([renewed]);
    expect(upstream.calls).toHaveLength(4);
  });

  test("is told when a 2025 client ends its session", async () => {
    const upstream = await startLegacyServer(tellSession);
    const { url } = await startTestGateway([tool("write")], { upstream });
    const client = await connect(url, "2025");
    await client.callTool({ name: "write" });
    await client.transport.terminateSession();
    await expect.poll(() => upstream.sessions.size, PATIENTLY).toBe(0);
  });
});

test("a toolset reaches each tool's own server, under that server's name for it", async () => {
  const bank = await startModernServer(({ name }) => textResult(`bank ${name}`));
  const shop = await startLegacyServer(({ name }) => textResult(`shop ${name}`));
  const from = (server, name) =>
    tool(name, { _meta: { "dev.toolcharter/contract": { server, tool: "search" } } });
  const tools = [
    from("bank", "find_payment"),
    from("shop", "find_order"),
    from("crm", "find_lead"),
  ];
  const gateway = await startTestGateway([], {
    flags: { upstream: [`bank=${bank.url}`, `shop=${shop.url}`] },
    source: async (catalogue) => catalogue.offer({ name: "desk", epoch: 0, release: 1, tools }),
  });
  expect((await gateway.call("find_payment")).result.content[0].text).toBe("bank search");
  expect((await gateway.call("find_order")).result.content[0].text).toBe("shop search");
  expect((await gateway.call("find_lead")).code).toBe("no_upstream");
  expect((await gateway.call("search")).code).toBe(-32602);
});

test("protocol mistakes get the codes and statuses that the 2026 revision gives them", async () => {
  const { url, server } = await startTestGateway([tool("write")]);
  const answerTo = async ({ message, headers }, changed = {}) => {
    const { status, code } = await post(url, message, { ...headers, ...changed });
    return [status, code];
  };
  const list = modernRequest("tools/list");
  const future = modernRequest("tools/list", {
    _meta: { "io.modelcontextprotocol/protocolVersion": "2031-01-01" },
  });
  const bare = { ...list, message: { ...list.message, params: {} } };

  expect(await answerTo(future, { "mcp-protocol-version": "2031-01-01" })).toEqual([400, -32022]);
  expect(await answerTo(list, { "mcp-protocol-version": "2025-11-25" })).toEqual([400, -32020]);
  expect(await answerTo(bare)).toEqual([400, -32602]);
  expect(await answerTo(modernRequest("resources/list"))).toEqual([404, -32601]);
  expect(await answerTo(modernRequest("ping"))).toEqual([404, -32601]);
  expect(await answerTo(modernRequest("tools/list", { cursor: "" }))).toEqual([200, -32602]);
  expect((await fetch(url)).status).toBe(405);
  expect(server.calls).toEqual([]);
});
