import { expect, test } from "vitest";
import { testSelectionWithModel } from "../engine/selection/model.ts";
import { chooserFor } from "./model.ts";
import { calling, startMockModel, talking } from "./testing/mock-model.ts";

const context = { shared: { $defs: { OrderId: { type: "string", pattern: "^ORD-\\d+$" } } } };
const inputSchema = {
  type: "object",
  properties: { order_id: { $ref: "shared#/$defs/OrderId" } },
  required: ["order_id"],
};
const toolsAsking = (...texts) => [
  { name: "get_order", inputSchema, prompts: texts.map((text) => ({ text })) },
  { name: "cancel_order", inputSchema },
];
const good = calling("get_order", { order_id: "ORD-1" });

async function run(
  answer,
  { texts = ["Where is it?"], contracts = toolsAsking(...texts), ...settings } = {},
) {
  const mock = await startMockModel(answer);
  const chooser = chooserFor({ url: mock.url, model: "mock", ...settings }, context);
  return {
    ...(await testSelectionWithModel(contracts, chooser, context)),
    requests: mock.requests,
  };
}

test("sends the prompt, the key and every tool, without the prompts", async () => {
  const { passed, method, requests } = await run(() => good, { key: "sk-test" });
  expect({ passed, method }).toEqual({ passed: true, method: "model" });
  expect(requests).toMatchObject([
    {
      path: "/v1/chat/completions",
      headers: { authorization: "Bearer sk-test" },
      body: {
        model: "mock",
        messages: [{ role: "user", content: "Where is it?" }],
        tools: ["get_order", "cancel_order"].map((name) => ({
          type: "function",
          function: { name },
        })),
      },
    },
  ]);
  expect(JSON.stringify(requests[0].body.tools)).not.toMatch(/Where is it|shared#/);
});

test.each([
  ["another tool", calling("cancel_order"), "wrong-tool", /Selected cancel_order/],
  ["a tool that does not exist", calling("find_parcel"), "wrong-tool", /Selected find_parcel/],
  ["no call", talking, "no-tool", /no tool/],
  ["invalid arguments", calling("get_order", { order_id: "7" }), "invalid-arguments", /order_id/],
  ["empty arguments", calling("get_order", ""), "invalid-arguments", /order_id/],
  [
    "cut-off arguments",
    calling("get_order", '{"order_id": "OR'),
    "invalid-arguments",
    /cannot be read/,
  ],
  ["a page of HTML", { body: "<html>" }, "error", /not a chat completion/],
  [
    "no tokens left",
    { body: { choices: [{ message: {}, finish_reason: "length" }] } },
    "error",
    /tokens/,
  ],
  [
    "a refusal",
    { status: 404, body: { error: { message: "No such model." } } },
    "error",
    /404. No such model/,
  ],
])("does not pass %s", async (_, reply, outcome, message) => {
  const { passed, results } = await run(() => reply);
  expect(passed).toBe(false);
  expect(results).toMatchObject([{ outcome, message: expect.stringMatching(message) }]);
});

test("maps an exported name back to the contract's", async () => {
  const contracts = [{ ...toolsAsking("Where is it?")[0], name: "orders.get" }];
  const mock = await startMockModel(() =>
    calling(mock.requests[0].body.tools[0].function.name, { order_id: "ORD-1" }),
  );
  const report = await testSelectionWithModel(
    contracts,
    chooserFor({ url: mock.url, model: "mock" }, context),
    context,
  );
  expect(mock.requests[0].body.tools[0].function.name).not.toContain(".");
  expect(report.results).toMatchObject([{ outcome: "passed", picked: "orders.get" }]);
});

test("retries a busy endpoint, three times at most", async () => {
  const busy = { status: 429, headers: { "retry-after": "0" }, body: "" };
  expect(await run((_, count) => (count < 3 ? busy : good))).toMatchObject({ passed: true });
  const { results, requests } = await run(() => busy);
  expect(results[0].message).toBe("The endpoint answered 429.");
  expect(requests).toHaveLength(3);
});

test("gives up on an endpoint that never answers", async () => {
  const { results } = await run(() => undefined, { timeoutMs: 50 });
  expect(results).toMatchObject([
    { outcome: "error", message: "The endpoint did not answer in 0.05 s." },
  ]);
});

test("says so when nothing listens", async () => {
  const mock = await startMockModel(() => good);
  await mock.close();
  const { results } = await testSelectionWithModel(
    toolsAsking("Where?"),
    chooserFor({ url: mock.url, model: "mock" }, context),
  );
  expect(results[0].message).toMatch(/cannot be reached: ECONNREFUSED/);
});

test("stops asking after repeated failures, and never prints the key", async () => {
  const refusal = { status: 401, body: { error: { message: "Wrong key sk-test." } } };
  const texts = Array.from({ length: 30 }, (_, index) => `Order ${index}?`);
  const { results, requests } = await run(() => refusal, { texts, key: "sk-test" });
  expect(results.map(({ outcome }) => outcome)).toEqual(texts.map(() => "error"));
  expect(requests.length).toBeLessThan(10);
  expect(JSON.stringify(results)).not.toContain("sk-test");
});
