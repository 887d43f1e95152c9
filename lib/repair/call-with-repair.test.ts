import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import { invalidArguments, toMcpResult } from "../engine/explain/channels.ts";
import { connect, ERAS } from "../gateway/testing/clients.ts";
import { startTestGateway, TRANSFER } from "../gateway/testing/gateway.ts";
import { textResult } from "../gateway/testing/servers.ts";
import { listen } from "../testing/listen.ts";
import { callWithRepair } from "./call-with-repair.ts";

const REQUEST = "Send 12,500. The code is CMP-7K4Q.";
const addCode = (approval_code) => (request) => ({ ...request.arguments, approval_code });
const refusal = (pointer = "/a", code = "type") =>
  toMcpResult(invalidArguments("t", [{ pointer, code, message: "Wrong." }]));
const through = (client) => (values) => client.callTool({ name: "transfer", arguments: values });

describe.each(ERAS)("with the official %s client", (era) => {
  test.each(["is-error", "protocol-error"])("a refusal by %s is repaired once", async (channel) => {
    const gateway = await startTestGateway([TRANSFER], { config: { invalidArguments: channel } });
    const report = await callWithRepair({
      arguments: { amount: 12_500 },
      context: REQUEST,
      call: through(await connect(gateway.url, era)),
      repair: addCode("CMP-7K4Q"),
    });
    expect(report).toMatchObject({ outcome: "succeeded", result: textResult("done") });
    expect(report.attempts).toMatchObject([
      { arguments: { amount: 12_500 }, failure: { violations: [{ pointer: "/approval_code" }] } },
      { arguments: { approval_code: "CMP-7K4Q" }, failure: undefined },
    ]);
    expect(gateway.server.calls).toHaveLength(1);
  });

  test("an invented code is never sent, even when the loop was not given the contract", async () => {
    const gateway = await startTestGateway([TRANSFER]);
    const call = through(await connect(gateway.url, era));
    const options = { arguments: { amount: 12_500 }, context: "Send 12,500.", call };
    const report = await callWithRepair({ ...options, repair: addCode("CMP-0000") });
    expect(report).toMatchObject({ outcome: "needs-user", missing: ["/approval_code"] });
    expect(report.question).toContain("approval_code");
    expect(gateway.server.calls).toEqual([]);
  });

  test("an unknown tool is not repaired, although it shares -32602", async () => {
    const call = through(await connect((await startTestGateway([])).url, era));
    const report = await callWithRepair({ arguments: {}, call, repair: addCode("x") });
    expect(report).toMatchObject({
      outcome: "not-repairable",
      attempts: [{ thrown: { code: -32602 } }],
    });
  });
});

test("the official server's own validation error is repaired, with no gateway", async () => {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "bank", version: "1.0.0" });
    const inputSchema = fromJsonSchema(TRANSFER.inputSchema);
    server.registerTool("transfer", { inputSchema }, () => textResult("done"));
    return server;
  });
  const call = through(await connect((await listen(toNodeHandler(handler))).url));
  const report = await callWithRepair({ arguments: {}, call, repair: () => ({ amount: 5 }) });
  expect(report.attempts.map(({ failure }) => failure?.class)).toEqual(["validation", undefined]);
});

test("inside a LangGraph.js graph, it asks the user and then completes the call", async () => {
  const gateway = await startTestGateway([TRANSFER]);
  const client = await connect(gateway.url);
  const [contract] = (await client.listTools()).tools;
  const State = Annotation.Root({
    said: Annotation({ reducer: (all, more) => [...all, ...more], default: () => [] }),
    report: Annotation(),
  });
  const askUser = vi.fn(() => ({ said: [{ role: "user", content: "It is CMP-7K4Q." }] }));

  const graph = new StateGraph(State)
    .addNode("transfer", async ({ said }) => ({
      report: await callWithRepair({
        arguments: { amount: 12_500 },
        contract,
        context: said,
        call: through(client),
        repair: addCode(/CMP-\w+/.exec(said.at(-1).content)?.[0] ?? "CMP-GUESS"),
      }),
    }))
    .addNode("askUser", askUser)
    .addEdge(START, "transfer")
    .addConditionalEdges("transfer", ({ report }) => (report.question ? "askUser" : END))
    .addEdge("askUser", "transfer")
    .compile();

  const { report } = await graph.invoke({ said: [{ role: "user", content: "Send 12,500." }] });
  expect(askUser).toHaveBeenCalledOnce();
  expect(report.outcome).toBe("succeeded");
  expect(gateway.server.calls.map(({ params }) => params.arguments)).toEqual([
    { amount: 12_500, approval_code: "CMP-7K4Q" },
  ]);
});

test.each([
  ...["permission", "business", "transient", "server"].map((kind) => [
    kind,
    () => toMcpResult({ code: "no", class: kind, message: "No." }),
  ]),
  ["permission", () => ({ resultType: "input_required", requestState: "s" })],
  ["opaque", () => ({ ...textResult("Invalid params"), isError: true })],
  ["opaque", () => ({ jsonrpc: "2.0", id: 1, error: { code: -32602, message: "Invalid params" } })],
  ["opaque", () => Promise.reject(new TypeError("fetch failed"))],
])("a %s failure ends the loop at once", async (kind, call) => {
  const repair = vi.fn();
  const report = await callWithRepair({ arguments: {}, call, repair });
  expect(report).toMatchObject({ outcome: "not-repairable", failure: { class: kind } });
  expect(repair).not.toHaveBeenCalled();
});

test("an error that the contract declares as validation is repaired", async () => {
  const contract = { errors: [{ code: "too_much", class: "validation", message: "Too much." }] };
  const call = ({ a }) => ({ ...textResult("too_much: at most 5"), isError: a > 5 });
  const report = await callWithRepair({
    arguments: { a: 9 },
    contract,
    call,
    repair: () => ({ a: 5 }),
  });
  expect(report.outcome).toBe("succeeded");
});

test("a retry must differ from every earlier one, whatever its key order", async () => {
  const tries = [{ a: 2 }, { b: 1, a: 1, c: undefined }];
  const repair = () => tries.shift();
  const report = await callWithRepair({ arguments: { a: 1, b: 1 }, call: () => refusal(), repair });
  expect(report.outcome).toBe("repeated-arguments");
  expect(report.attempts).toHaveLength(2);
});

test.each([
  [undefined, [0, 1, 2, 3]],
  [0, [0]],
])("with maxRepairs %s, the trail keeps each call that was made", async (maxRepairs, sent) => {
  const repair = (request) => Object.assign(request.arguments, { a: request.arguments.a + 1 });
  const options = { arguments: { a: 0 }, call: () => refusal(), repair, maxRepairs };
  const { outcome, attempts } = await callWithRepair(options);
  expect(outcome).toBe("budget-spent");
  expect(attempts.map((attempt) => attempt.arguments.a)).toEqual(sent);
});

test("a model that gives up ends the loop, and an endless budget is refused", async () => {
  const options = { arguments: {}, call: () => refusal(), repair: () => undefined };
  expect((await callWithRepair(options)).outcome).toBe("gave-up");
  await expect(callWithRepair({ ...options, maxRepairs: Number.NaN })).rejects.toThrow(RangeError);
});

describe("a never-invent value", () => {
  const contract = { policy: { neverInvent: ["code"] } };

  test.each([
    ["CMP-7K4Q", REQUEST, true],
    ["CMP-7K4Q", "code:cmp-7k4q", true],
    ["CMP-7K4Q", "代码CMP-7K4Q是", true],
    ["a+b(c)", [{ content: [{ text: "use a+b(c)" }] }], true],
    ["CHK100200", { balances: { CHK100200: 5 } }, true],
    [0, ["first"], false],
    [12_500, REQUEST, true],
    [19.9, "It was $19.90.", true],
    [["A1", "B2"], "A1,B2", true],
    [null, "", true],
    ["CMP-7K4", REQUEST, false],
    ["7K4Q", REQUEST, false],
    [500, REQUEST, false],
    ["", REQUEST, false],
    [["A1", "C3"], "A1,B2", false],
    ["CMP-7K4Q", undefined, false],
  ])("%j in the context %j is sent: %s", async (code, context, isSent) => {
    const call = vi.fn(() => textResult("done"));
    const report = await callWithRepair({
      arguments: { code },
      contract,
      context,
      call,
      repair: vi.fn(),
    });
    expect(report.outcome).toBe(isSent ? "succeeded" : "needs-user");
    expect(call).toHaveBeenCalledTimes(Number(isSent));
  });

  test.each([
    ["gives up", undefined],
    ["repeats itself", { amount: 12_500 }],
    ["lowers the amount to avoid it", { amount: 9999 }],
  ])("is asked for when the model %s", async (_case, repaired) => {
    const call = () => refusal("/code", "required");
    const options = { arguments: { amount: 12_500 }, contract, call, repair: () => repaired };
    expect(await callWithRepair(options)).toMatchObject({ outcome: "needs-user", attempts: [{}] });
  });
});
