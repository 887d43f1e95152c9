import { expect, test } from "vitest";
import { errorText, invalidArguments } from "../../engine/explain/channels.ts";
import { compileContract } from "../../engine/validate/contract.ts";
import { callWithText, connect, ERAS, post } from "../testing/clients.ts";
import { startTestGateway, TRANSFER, tool } from "../testing/gateway.ts";

test("an invalid call gets the engine's own message, and never reaches the server", async () => {
  const gateway = await startTestGateway([TRANSFER]);
  const values = { amount: 12_500 };
  const { violations } = compileContract(TRANSFER).checkArguments(values);
  const { result, failure } = await gateway.call("transfer", values);
  expect(result.content[0].text).toBe(errorText(invalidArguments("transfer", violations)));
  expect(result).not.toHaveProperty("structuredContent");
  expect(failure).toMatchObject({ violations, neverInvent: ["/approval_code"] });
  expect(gateway.server.calls).toEqual([]);
});

test.each(ERAS)("by a setting, a %s client gets -32602 instead", async (era) => {
  const config = { invalidArguments: "protocol-error" };
  const client = await connect((await startTestGateway([TRANSFER], { config })).url, era);
  await expect(client.callTool({ name: "transfer", arguments: {} })).rejects.toMatchObject({
    code: -32602,
    data: { "dev.toolcharter/error": { violations: [{ pointer: "/amount" }] } },
  });
});

test.each([
  ['{"amount":99999,"amount":5}', "duplicate-key"],
  ['{"amount":99999,"\\u0061mount":5}', "duplicate-key"],
  ['{"amount":9007199254740993,"approval_code":"x"}', "inexact-number"],
  ['{"amount":10000.00000000000000001}', "inexact-number"],
  ['{"amount":1e999}', "inexact-number"],
])("%s, which parsers read differently, is a violation", async (text, code) => {
  const { url, server } = await startTestGateway([TRANSFER]);
  const { failure } = await callWithText(url, "transfer", text);
  expect(failure.violations).toContainEqual(expect.objectContaining({ pointer: "/amount", code }));
  expect(server.calls).toEqual([]);
});

test("a batch, a call without an id, or a doubled name or arguments is refused whole", async () => {
  const { url, server } = await startTestGateway([TRANSFER, tool("harmless")]);
  const params = '{"name":"transfer","arguments":{"amount":5}}';
  const envelope = (members) => `{"jsonrpc":"2.0","method":"tools/call",${members}}`;
  for (const body of [
    `[${envelope(`"id":1,"params":${params}`)}]`,
    envelope(`"params":${params}`),
    envelope('"id":1,"params":{"name":"transfer","name":"harmless"}'),
    envelope('"id":1,"params":{"name":"transfer","arguments":{},"arguments":{"amount":5}}'),
    envelope(`"id":9007199254740993,"params":${params}`),
  ]) {
    expect(await post(url, body)).toMatchObject({ status: 400, code: -32600 });
  }
  expect(server.calls).toEqual([]);
});

test("the server receives what was validated, in its order and with no default added", async () => {
  const inputSchema = { type: "object", properties: { mode: { default: "fast" } } };
  const { url, server } = await startTestGateway([tool("write", { inputSchema })]);
  const text = '{"z":19.99,"__proto__":{"admin":true},"a":"\\ud83d é","n":9007199254740991}';
  await callWithText(url, "write", text);
  expect(server.calls[0].body).toContain(`"arguments":${text}`);
});

test("a request that is not UTF-8 JSON is refused", async () => {
  const { url, server } = await startTestGateway([tool("write")]);
  expect((await post(url, Buffer.from([0x22, 0xff, 0x22]))).code).toBe(-32700);
  expect((await post(url, "{}", { "content-type": "text/plain" })).status).toBe(415);
  expect(server.calls).toEqual([]);
});

test("a tool whose schema cannot be used refuses every call, and not as the agent's mistake", async () => {
  const inputSchema = { type: "object", properties: { a: { $ref: "#/$defs/Missing" } } };
  const gateway = await startTestGateway([tool("broken", { inputSchema }), tool("sound")]);
  expect((await gateway.call("broken")).failure).toMatchObject({
    code: "cannot_validate",
    class: "server",
  });
  expect((await gateway.call("sound")).code).toBeUndefined();
});
