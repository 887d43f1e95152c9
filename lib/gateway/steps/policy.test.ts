import { describe, expect, test, vi } from "vitest";
import { connect, ERAS } from "../testing/clients.ts";
import { useFakeClock } from "../testing/clock.ts";
import { KEYS, startTestGateway, tool } from "../testing/gateway.ts";
import { textResult } from "../testing/servers.ts";

const agents = [
  { name: "one", key: { env: "ONE" }, tenant: "acme" },
  { name: "two", key: { env: "TWO" } },
];
const YES = { action: "accept", content: { confirm: true } };
const confirmWhen = { properties: { amount: { minimum: 100 } }, required: ["amount"] };
const PAY = tool("pay", { policy: { confirmWhen } });
const CAN_ASK = { capabilities: { elicitation: {} } };

test("the tenant argument must be the caller's own tenant", async () => {
  const read = tool("read", { policy: { tenantArgument: "/scope/tenant" } });
  const gateway = await startTestGateway([read], { config: { agents } });
  const codeFor = async (tenant, token = KEYS.ONE) =>
    (await gateway.call("read", { scope: { tenant } }, { token })).code;
  for (const tenant of ["globex", "ACME", ["acme"], null, undefined]) {
    expect(await codeFor(tenant)).toBe("tenant_mismatch");
  }
  expect(await codeFor("acme", KEYS.TWO)).toBe("tenant_mismatch");
  expect(await codeFor(undefined, KEYS.TWO)).toBe("tenant_mismatch");
  for (const values of [
    { scope: { tenant: "acme", Tenant: "globex" } },
    { scope: { tenant: "acme" }, ſcope: { tenant: "globex" } },
  ]) {
    expect((await gateway.call("read", values, { token: KEYS.ONE })).code).toBe("tenant_mismatch");
  }
  expect(gateway.server.calls).toEqual([]);
  expect(await codeFor("acme")).toBeUndefined();
});

describe("limits", () => {
  test("a tool's rate holds for each caller, even when calls arrive together", async () => {
    const limited = tool("write", { policy: { maxCallsPerMinute: 3 } });
    const gateway = await startTestGateway([limited], { config: { agents } });
    const answers = await Promise.all(
      Array.from({ length: 8 }, () => gateway.call("write", {}, { token: KEYS.ONE })),
    );
    const refusals = answers.map(({ failure }) => failure).filter(Boolean);
    expect(refusals).toHaveLength(5);
    expect(refusals[0]).toMatchObject({ code: "rate_limited", class: "transient" });
    expect(refusals[0].retryAfterMs).toBeGreaterThan(0);
    expect((await gateway.call("write", {}, { token: KEYS.TWO })).code).toBeUndefined();
  });

  test("the gateway's own rate spans all tools", async () => {
    const config = { limits: { callsPerMinute: 1 } };
    const gateway = await startTestGateway([tool("a"), tool("b")], { config });
    expect((await gateway.call("a")).code).toBeUndefined();
    expect((await gateway.call("b")).code).toBe("rate_limited");
  });

  test("without a task id, calls are counted for a time window; invalid ones are free", async () => {
    const inputSchema = { type: "object", additionalProperties: false };
    const once = tool("write", { inputSchema, policy: { maxCallsPerTask: 1 } });
    const gateway = await startTestGateway([once]);
    expect((await gateway.call("write", { stray: 1 })).code).toBe("invalid_arguments");
    expect((await gateway.call("write")).code).toBeUndefined();
    expect((await gateway.call("write")).code).toBe("task_limit_reached");
    expect((await gateway.call("write", {}, { requestState: "again" })).code).toBe(
      "task_limit_reached",
    );
    useFakeClock("Date").advance(3600_000);
    expect((await gateway.call("write")).code).toBeUndefined();
  });
});

describe.each(ERAS)("confirmation with the official %s client", (era) => {
  test("asks a person only when the condition holds, and shows the arguments", async () => {
    const gateway = await startTestGateway([PAY]);
    const elicit = vi.fn(() => YES);
    const client = await connect(gateway.url, era, { elicit });
    await client.callTool({ name: "pay", arguments: { amount: 99 } });
    expect(elicit).not.toHaveBeenCalled();

    const result = await client.callTool({
      name: "pay",
      arguments: { amount: 100, to: "a\u202eb" },
    });
    expect(result.content[0].text).toBe("done");
    expect(elicit.mock.calls[0][0].message).toContain('"amount": 100,\n  "to": "a\\u202eb"');
    expect(gateway.server.calls).toHaveLength(2);
    expect(Object.keys(gateway.server.calls[1].params)).toEqual(["name", "arguments", "_meta"]);
  });

  test("anything but a yes stops the call, and so does a client that cannot ask", async () => {
    const { url, server } = await startTestGateway([PAY]);
    const call = { name: "pay", arguments: { amount: 100 } };
    for (const answer of [
      { action: "decline" },
      { action: "accept", content: { confirm: false } },
    ]) {
      const client = await connect(url, era, { elicit: () => answer });
      expect((await client.callTool(call)).content[0].text).toContain("confirmation_declined");
    }
    const said = await (await connect(url, era)).callTool(call).then(
      ({ content }) => content[0].text,
      ({ message }) => message,
    );
    expect(said).toContain("this client cannot ask");
    expect(server.calls).toEqual([]);
  });
});

describe("a confirmation", () => {
  async function startAndAsk(options) {
    const contracts = [PAY, { ...PAY, name: "refund" }];
    const gateway = await startTestGateway(contracts, { config: { agents }, ...options });
    const asker = { token: KEYS.ONE, ...CAN_ASK };
    const { requestState } = (await gateway.call("pay", { amount: 100, to: "a" }, asker)).result;
    const redeem = ({ name = "pay", amount = 100, ...changed } = {}) => {
      const params = { ...asker, requestState, inputResponses: { confirmation: YES }, ...changed };
      return gateway.call(name, { to: "a", amount }, params);
    };
    return { ...gateway, requestState, redeem };
  }

  test("is bound to its caller, tool and arguments, and cannot be forged", async () => {
    const { redeem, requestState, server } = await startAndAsk();
    const forged = requestState.replace(/[^.]+$/, "A".repeat(43));
    for (const changed of [
      { token: KEYS.TWO },
      { name: "refund" },
      { amount: 101 },
      { requestState: forged },
    ]) {
      expect((await redeem(changed)).code).toBe("confirmation_invalid");
    }
    for (const other of [undefined, "the server's own"]) {
      expect((await redeem({ requestState: other })).result.resultType).toBe("input_required");
    }
    expect(server.calls).toEqual([]);
  });

  test("works once, even when it is sent several times at once", async () => {
    const { redeem, server } = await startAndAsk();
    const answers = await Promise.all([redeem(), redeem(), redeem()]);
    expect(answers.filter(({ code }) => code === "confirmation_invalid")).toHaveLength(2);
    expect(server.calls).toHaveLength(1);
  });

  test("is spent by a no", async () => {
    const declined = await startAndAsk();
    await declined.redeem({ inputResponses: { confirmation: { action: "decline" } } });
    expect((await declined.redeem()).code).toBe("confirmation_invalid");
  });

  test("covers the server's own next question, but not a replay of its answer", async () => {
    const answer = ({ params }) =>
      params.requestState
        ? textResult("paid")
        : { resultType: "input_required", requestState: "s" };
    const { redeem, server } = await startAndAsk({ answer });
    expect((await redeem()).result.requestState).toBe("s");
    expect((await redeem({ requestState: "s" })).result.content[0].text).toBe("paid");
    expect((await redeem({ requestState: "s" })).result.inputRequests).toHaveProperty(
      "confirmation",
    );
    expect(server.calls).toHaveLength(2);
  });

  test("is asked for by a condition that refers to its own definitions", async () => {
    const policy = { confirmWhen: { $ref: "#/$defs/Large", $defs: { Large: confirmWhen } } };
    const gateway = await startTestGateway([tool("pay", { policy })]);
    const typeFor = async (amount) =>
      (await gateway.call("pay", { amount }, CAN_ASK)).result.resultType;
    expect([await typeFor(99), await typeFor(100)]).toEqual(["complete", "input_required"]);
  });

  test("is asked for when its condition cannot be evaluated", async () => {
    const policy = { confirmWhen: { $ref: "#/$defs/Missing" } };
    const gateway = await startTestGateway([tool("pay", { policy })]);
    expect((await gateway.call("pay", {}, CAN_ASK)).result.resultType).toBe("input_required");
  });
});
