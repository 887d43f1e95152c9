import {
  CallToolResultSchema,
  JSONRPCErrorResponseSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import {
  ERROR_CHANNELS,
  errorText,
  invalidArguments,
  invalidResult,
  readToolError,
  renderError,
  toJsonRpcError,
  toMcpResult,
  toProblem,
} from "./channels.ts";

const violations = [
  { pointer: "/id", code: "required", message: "id is required.", expected: "a string" },
];
const refusal = invalidArguments("get_order", violations);
const declared = {
  code: "no_funds",
  class: "business",
  message: "The account is empty.",
  next: "Ask the user.",
};
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

test("a refused call says that nothing ran, what is wrong and what to do", () => {
  expect(errorText(refusal)).toBe(
    "get_order was not called, because its arguments have 1 problem.\n- id is required.\nCorrect the arguments and call get_order again.",
  );
});

test.each(ERROR_CHANNELS)(
  "the %s channel carries the same text for violations and declared errors",
  (channel) => {
    for (const error of [refusal, declared]) {
      expect(JSON.stringify(renderError(error, channel))).toContain(
        JSON.stringify(errorText(error)),
      );
    }
  },
);

test("the MCP forms are what the official SDK expects", () => {
  expect(CallToolResultSchema.parse(renderError(refusal))).toMatchObject({ isError: true });
  expect(toMcpResult(refusal)).not.toHaveProperty("structuredContent");
  const response = { jsonrpc: "2.0", id: 1, error: toJsonRpcError(refusal) };
  expect(JSONRPCErrorResponseSchema.parse(response).error.code).toBe(-32602);
});

test("providers' results answer the call that they are given", () => {
  expect(renderError(declared, "openai-chat", "c7")).toMatchObject({
    role: "tool",
    tool_call_id: "c7",
  });
  expect(renderError(declared, "openai-responses", "c7")).toMatchObject({
    type: "function_call_output",
    call_id: "c7",
  });
  expect(renderError(declared, "anthropic", "c7")).toMatchObject({
    type: "tool_result",
    tool_use_id: "c7",
    is_error: true,
  });
});

test("a bad result is the server's fault, and is never coded as bad arguments", () => {
  const fault = invalidResult("get_order", violations);
  expect(errorText(fault)).toContain("changing the arguments will not help");
  expect([toJsonRpcError(fault).code, toProblem(fault).status]).toEqual([-32603, 502]);
});

test.each([refusal, declared])("$code reads back from each channel that has details", (error) => {
  const carriers = [
    toMcpResult(error),
    toJsonRpcError(error),
    toProblem(error),
    { jsonrpc: "2.0", id: 1, result: toMcpResult(error) },
    { jsonrpc: "2.0", id: 1, error: toJsonRpcError(error) },
  ].map(overTheWire);
  const thrown = Object.assign(new Error(), toJsonRpcError(error));
  for (const carrier of [...carriers, thrown]) expect(readToolError(carrier)).toEqual(error);
});

test("nothing else reads as one of our errors", () => {
  const malformed = toMcpResult({ ...refusal, violations: [{ message: "No pointer." }] });
  const success = { ...toMcpResult(refusal), isError: false };
  for (const other of [
    null,
    "text",
    { code: -32602, message: "Unknown tool" },
    malformed,
    success,
  ]) {
    expect(readToolError(other)).toBeUndefined();
  }
});
