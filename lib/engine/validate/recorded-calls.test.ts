import { expect, test } from "vitest";
import { callsInJson } from "./recorded-calls.ts";

const callsIn = (record) => callsInJson(JSON.stringify(record));
const [name, given] = ["get_order", { name: "inner", input: 1 }];
const asText = { name, arguments: JSON.stringify(given) };

test.each([
  ["our own form", { tool: name, arguments: given }],
  [
    "an MCP request",
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: given } },
  ],
  [
    "an OpenAI chat completion",
    { choices: [{ message: { tool_calls: [{ type: "function", function: asText }] } }] },
  ],
  [
    "an OpenAI response",
    { tools: [{ name, input: {} }], output: [{ type: "function_call", ...asText }] },
  ],
  [
    "an Anthropic message",
    {
      content: [
        { type: "text", text: "…" },
        { type: "tool_use", name, input: given },
      ],
    },
  ],
  ["a Gemini candidate", { content: { parts: [{ functionCall: { name, args: given } }] } }],
  [
    "a Bedrock message",
    { output: { message: { content: [{ toolUse: { name, input: given } }] } } },
  ],
])("the call is found in %s", (_, record) => {
  expect(callsIn(record)).toMatchObject([{ tool: name, arguments: given }]);
});

test("other messages hold no calls", () => {
  expect(callsIn({ role: "tool", name, content: "done" })).toEqual([]);
  expect(
    callsIn({ jsonrpc: "2.0", method: "prompts/get", params: { name, arguments: {} } }),
  ).toEqual([]);
});

test("a call may have no arguments", () => {
  expect(callsIn({ functionCall: { name } })).toMatchObject([{ arguments: {} }]);
});

test("arguments that are text are read as JSON, except in an MCP request", () => {
  expect(callsIn({ name, arguments: '{"id":' })[0].unreadable).toContain("not JSON");
  expect(callsIn({ name, arguments: '{"id":9007199254740993}' })[0].faults.arguments).toMatchObject(
    [{ pointer: "/id" }],
  );
  expect(callsIn({ method: "tools/call", params: asText })[0].arguments).toBe(asText.arguments);
});

test("a call that has lost its name is still a call, so that it can fail", () => {
  expect(callsIn({ type: "function", function: { arguments: "{}" } })).toMatchObject([
    { tool: "" },
  ]);
});
