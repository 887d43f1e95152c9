import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeLimit, itAtLength } from "../testing/limits.ts";
import { listen } from "../testing/listen.ts";
import { mintSessionId } from "./protocol/legacy-session.ts";
import { connect, post } from "./testing/clients.ts";
import { useFakeClock } from "./testing/clock.ts";
import { READ_ONLY, startTestGateway, tool } from "./testing/gateway.ts";
import { textResult } from "./testing/servers.ts";
import { Links } from "./upstream/links.ts";

const MINUTE = 60_000;
const YES = { action: "accept", content: { confirm: true } };
const legacyCall = (name) => ({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name } });

/** Vitest's own polling would move a fake clock. */
async function until(isSo) {
  while (!isSo()) await sleep(5);
}

describeLimit("Gateway / One attempt, progress or not", () => {
  test.each([
    [30_000, {}, {}],
    [5000, {}, { timeoutMs: 5000 }],
    [90_000, { timeoutMs: 90_000 }, { timeoutMs: 5000 }],
  ])("is %i ms under the policy %j and the limits %j", async (timeoutMs, policy, limits) => {
    const contracts = [tool("write", { policy }), tool("read", { ...READ_ONLY, policy })];
    const answer = ({ response }) =>
      void response.writeHead(200, { "content-type": "text/event-stream" });
    const { call, server } = await startTestGateway(contracts, { answer, config: { limits } });
    const clock = useFakeClock("timers");

    /** The server reports progress a moment before it answers. */
    const callTaking = async (name, milliseconds) => {
      server.calls.length = 0;
      const pending = call(name, {}, { _meta: { progressToken: 1 } });
      await until(() => server.calls.length > 0);
      const [{ id, response }] = server.calls;
      const stream = (message) => response.write(`data: ${JSON.stringify(message)}\n\n`);
      clock.advance(milliseconds - 1);
      stream({ method: "notifications/progress", params: { progress: 1 } });
      await sleep(20);
      clock.advance(1);
      stream({ id, result: textResult("done") });
      return pending;
    };
    expect((await callTaking("write", timeoutMs - 1)).result).toMatchObject(textResult("done"));
    const { failure, result } = await callTaking("write", timeoutMs);
    expect(failure).toMatchObject({ code: "outcome_unknown", class: "server" });
    expect(result.content[0].text).toMatch(/outcome unknown.*must not be repeated/s);
    expect((await callTaking("read", timeoutMs)).failure).toMatchObject({
      code: "upstream_timeout",
      class: "transient",
    });
  });
});

describeLimit("Gateway / A person's answer", () => {
  const PAY = tool("pay", { policy: { confirmWhen: true } });

  test("counts for ten minutes from a 2026 client", async () => {
    const { call } = await startTestGateway([PAY]);
    const clock = useFakeClock("Date");
    const codeAfter = async (milliseconds) => {
      const { requestState } = (await call("pay", {}, { capabilities: { elicitation: {} } }))
        .result;
      clock.advance(milliseconds);
      return (await call("pay", {}, { requestState, inputResponses: { confirmation: YES } })).code;
    };
    expect(await codeAfter(10 * MINUTE - 1000)).toBeUndefined();
    expect(await codeAfter(10 * MINUTE)).toBe("confirmation_invalid");
  });

  test("is awaited for ten minutes from a 2025 client", async () => {
    const { url, server, records } = await startTestGateway([PAY]);
    const clock = useFakeClock("timers");
    const elicit = ({ message }) => {
      clock.advance(Number(/"wait": (\d+)/.exec(message)[1]));
      return YES;
    };
    const client = await connect(url, "2025", { elicit });
    for (const wait of [10 * MINUTE - 1, 10 * MINUTE]) {
      await client.callTool({ name: "pay", arguments: { wait } }, { timeout: 60 * MINUTE });
    }
    expect(records()).toMatchObject([{ outcome: "ok" }, { outcome: "confirmation_declined" }]);
    expect(server.calls).toHaveLength(1);
  });
});

describeLimit("Gateway / Rounds of `input_required` for a 2025 client", () => {
  test("ten questions are put to the client, and an eleventh ends the call", async () => {
    const params = { message: "Go on?", requestedSchema: { type: "object", properties: {} } };
    const inputRequests = { more: { method: "elicitation/create", params } };
    const answer = ({ params: { arguments: values, requestState = "0" } }) =>
      Number(requestState) === values.rounds
        ? textResult("done")
        : {
            resultType: "input_required",
            inputRequests,
            requestState: `${Number(requestState) + 1}`,
          };
    const { url, records } = await startTestGateway([tool("ask")], { answer });
    const elicit = vi.fn(() => ({ action: "accept", content: {} }));
    const client = await connect(url, "2025", { elicit });
    for (const rounds of [10, 11]) await client.callTool({ name: "ask", arguments: { rounds } });
    expect(records()).toMatchObject([{ outcome: "ok" }, { outcome: "input_unavailable" }]);
    expect(elicit).toHaveBeenCalledTimes(20);
  });
});

describeLimit("Gateway / Sessions with one session-bound server", () => {
  /** The server numbers its sessions, and answers a call with the number. */
  async function startNumbering() {
    let opened = 0;
    const ended = [];
    const upstream = await listen(async (request, response) => {
      const session = request.headers["mcp-session-id"];
      if (request.method === "DELETE") return response.end(void ended.push(session));
      const { id, method } = await json(request);
      if (method === "initialize") response.setHeader("mcp-session-id", String(++opened));
      const result =
        method === "tools/call" ? textResult(session) : { protocolVersion: "2025-11-25" };
      response.end(id && JSON.stringify({ id, result }));
    });
    const { url } = await startTestGateway([tool("write")], { upstream });
    const sessionOf = async (client) =>
      (await post(url, legacyCall("write"), { "mcp-session-id": client })).result.content[0].text;
    return { ended, sessionOf };
  }

  test("1,000 are kept, and one more ends the longest idle", async () => {
    let opened = 0;
    const message = { result: { protocolVersion: "2025-11-25" } };
    const endpoint = {
      nextRequestId: () => 1,
      post: async ({ message: { method } }) => ({
        kind: "answer",
        message,
        sessionId: method === "initialize" && String(++opened),
      }),
      endSession: vi.fn(),
    };
    const links = new Links(endpoint);
    const open = (client) => links.open(`client ${client}`, { capabilities: {}, timeoutMs: 1000 });
    for (let client = 1; client <= 1000; client++) await open(client);
    expect([links.find("client 1")?.era, endpoint.endSession.mock.calls]).toEqual(["legacy", []]);
    await open(1001);
    expect(endpoint.endSession.mock.calls).toMatchObject([[{ "mcp-session-id": "2" }]]);
  });

  itAtLength("over HTTP too, and the client of the ended one gets a new one", async () => {
    const { ended, sessionOf } = await startNumbering();
    const clients = Array.from({ length: 1001 }, () => mintSessionId([]));
    for (const client of clients.slice(0, 1000)) await sessionOf(client);
    expect([await sessionOf(clients[0]), ended]).toEqual(["1", []]);

    await sessionOf(clients[1000]);
    await until(() => ended.length > 0);
    expect(ended).toEqual(["2"]);
    expect(await sessionOf(clients[1])).toBe("1002");
  });

  test("one lasts while it is used, and is ended after 30 idle minutes", async () => {
    const { ended, sessionOf } = await startNumbering();
    const clock = useFakeClock("timers");
    let now = 1;
    const spy = vi.spyOn(performance, "now").mockImplementation(() => now);
    onTestFinished(() => spy.mockRestore());
    const idle = (milliseconds) => {
      now += milliseconds;
      clock.advance(milliseconds);
    };

    const client = mintSessionId([]);
    for (let round = 0; round < 3; round++) {
      expect(await sessionOf(client)).toBe("1");
      idle(30 * MINUTE - 1000);
    }
    idle(2000);
    await until(() => ended.length > 0);
    expect([ended, await sessionOf(client)]).toEqual([["1"], "2"]);
  });
});
