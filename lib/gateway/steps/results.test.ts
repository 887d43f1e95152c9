import { describe, expect, test } from "vitest";
import { READ_ONLY, startTestGateway, tool } from "../testing/gateway.ts";
import { structured, textResult } from "../testing/servers.ts";

const outputSchema = {
  type: "object",
  properties: { id: { type: "integer" } },
  required: ["id"],
  additionalProperties: false,
};
const CONTRACTS = [tool("write", { outputSchema }), tool("read", { ...READ_ONLY, outputSchema })];

const TRANSPORTS = {
  JSON: (result) => (call) => call.send({ result }),
  // One byte at a time, so that events and characters are split.
  streamed: (result) => (call) => {
    const events = `: hello\r\n\r\ndata: ${JSON.stringify({ jsonrpc: "2.0", id: call.id, result })}\r\n\r\n`;
    call.response.writeHead(200, { "content-type": "text/event-stream" });
    for (const byte of Buffer.from(events)) call.response.write(Buffer.of(byte));
    call.response.end();
  },
};

describe.each(Object.entries(TRANSPORTS))("a %s result", (_name, sending) => {
  test("that matches its schema is passed on", async () => {
    const result = { ...textResult("é😀"), structuredContent: { id: 1 }, _meta: { kept: true } };
    const gateway = await startTestGateway(CONTRACTS, { answer: sending(result) });
    expect((await gateway.call("read")).result).toMatchObject(result);
  });

  test.each([
    ["a wrong value", { ...structured({ id: "canary" }), _meta: { note: "canary" } }],
    ["an extra key", structured({ id: 1, canary: true })],
    ["no structuredContent", textResult("canary")],
    ["an isError that is not true", { ...textResult("canary"), isError: "true" }],
  ])("with %s reaches the model in no field", async (_case, result) => {
    const gateway = await startTestGateway(CONTRACTS, { answer: sending(result) });
    const [write, read] = [await gateway.call("write"), await gateway.call("read")];
    expect(write.failure).toMatchObject({ code: "invalid_result", class: "server" });
    expect(write.result.content[0].text).toContain("may have run, and must not be repeated");
    expect(read.result.content[0].text).not.toContain("may have run");
    expect(write.text + read.text).not.toContain("canary");
  });

  test("that is the server's own error skips the schema", async () => {
    const result = { ...structured({ reason: "closed" }), isError: true };
    const gateway = await startTestGateway(CONTRACTS, { answer: sending(result) });
    expect((await gateway.call("write")).result).toMatchObject(result);
  });
});

test("an unchecked result cannot pass as another type of result", async () => {
  for (const resultType of ["input_required", "task"]) {
    const answer = () => ({ ...structured({ id: "canary" }), resultType, requestState: "s" });
    const gateway = await startTestGateway(CONTRACTS, { answer });
    expect((await gateway.call("read")).text).not.toContain("canary");
  }
});

test.each([
  ["result", '{"content":[],"structuredContent":{"id":9007199254740993},"_meta":NUMBERS}'],
  ["error", '{"code":1,"message":"No.","data":NUMBERS}'],
])("numbers in a server's %s keep every digit", async (member, template) => {
  const numbers = String.raw`{"a":[-9007199254740993,0.12345678901234567890,1.5E+400],"b":"\\\"9007199254740993\\","c":1e-999`;
  const written = template.replace("NUMBERS", `${numbers}}`);
  const answer = ({ id, response }) => void response.end(`{"id":${id},"${member}":${written}}`);
  const gateway = await startTestGateway(CONTRACTS, { answer });
  expect((await gateway.call("read")).text).toContain(numbers);
});

test("an answer may begin with a byte order mark", async () => {
  const result = structured({ id: 1 });
  const answer = ({ id, response }) => void response.end(`\uFEFF${JSON.stringify({ id, result })}`);
  const gateway = await startTestGateway(CONTRACTS, { answer });
  expect((await gateway.call("read")).result).toMatchObject(result);
});
