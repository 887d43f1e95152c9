import { describe, expect, it } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { checkContract } from "../contract/check.ts";
import { lintContracts } from "../lint/lint.ts";
import { runExamples } from "../validate/examples.ts";
import { addExamples, exampleOf, hasExampleOf } from "./examples.ts";
import { learnFromSamples } from "./from-samples.ts";
import { TEMPLATES } from "./templates.ts";

function expectSound(contract) {
  expect(checkContract(contract)).toEqual([]);
  expect(runExamples(contract).filter(({ passed }) => !passed)).toEqual([]);
}

describe("templates", () => {
  it.each(TEMPLATES)("$label passes its own examples", ({ contract }) => expectSound(contract));

  it.each(TEMPLATES.filter(({ label }) => label !== "Blank"))(
    "$label has no lint errors or warnings",
    ({ contract }) => {
      const findings = lintContracts([contract], {
        server: { name: "records", trustBoundary: "scoped-remote" },
      });
      expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
    },
  );
});

const learn = (calls, results = "") => learnFromSamples({ calls, results });
const lines = (...values) => values.map((value) => JSON.stringify(value)).join("\n");
const request = (name, call) => ({
  jsonrpc: "2.0",
  method: "tools/call",
  params: { name, arguments: call },
});

describe("sample payloads", () => {
  it.each([
    ["lines", '{"a": 1}\n{"a": "}"}'],
    ["spread out, with commas", '{\n  "a": 1\n},\n{\n  "a": "}"\n}\n'],
    ["a list", '[{"a": 1}, {"a": "}"}]'],
    ["logged MCP requests", lines(request("t", { a: 1 }), request("t", { a: "}" }))],
    ["a BOM, CRLF and comments", '\uFEFF{"a": 1}\r\n// Second\r\n{"a": "}",}\r\n'],
  ])("are read from %s", (_, text) => {
    expect(learn(text).contract.examples.map((example) => example.arguments)).toEqual([
      { a: 1 },
      { a: "}" },
    ]);
  });

  it("are refused with the line of the mistake", () => {
    expect(learn('{"a": 1}\n{"a": }').errors.calls).toContain("line 2, column 7");
    expect(learn('{"a": 1}\n{"a": 2').errors.calls).toContain("A closing } is missing");
    expect(learn("{} 7", '{"id": 9007199254740993}').errors).toEqual({
      calls: "Sample call 2 is not an object.",
      results: expect.stringContaining("9007199254740993"),
    });
  });

  it("give the tool's name and its structured result when they are MCP messages", () => {
    const result = { content: [], structuredContent: { total: 1 } };
    const { contract } = learn(
      lines(request("sum", {})),
      lines({ jsonrpc: "2.0", result }, result),
    );
    expect(contract).toMatchObject({ name: "sum", outputSchema: { required: ["total"] } });
    expect(
      learn(lines(request("a", {}), request("b", {})), lines({ jsonrpc: "2.0", result: {} }))
        .errors,
    ).toEqual({
      calls: "These call a and b. Keep the calls of one tool.",
      results: "Sample result 1 has no structuredContent.",
    });
  });

  it("make a closed contract that requires what all of them have", () => {
    const { contract } = learn(lines({ id: "A" }, { id: "B", page: 2 }), lines({ total: 1.5 }));
    expect(contract.inputSchema).toEqual({
      type: "object",
      properties: { id: { type: "string" }, page: { type: "number" } },
      required: ["id"],
      additionalProperties: false,
    });
    expect(contract.examples).toHaveLength(3);
    expectSound(contract);
  });
});

describeLimit("Designer / Samples that become examples", () => {
  it.each([10, 11])("keeps 10 of %i calls and results, and learns from them all", (count) => {
    const samples = lines(...Array.from({ length: count }, (_, index) => ({ [`f${index}`]: 1 })));
    const { contract } = learn(samples, samples);
    expect(contract.examples).toHaveLength(20);
    expect(Object.keys(contract.inputSchema.properties)).toHaveLength(count);
    expect(Object.keys(contract.outputSchema.properties)).toHaveLength(count);
  });
});

describe("kept examples", () => {
  it("expect the first violation, and never share a name", () => {
    const refused = exampleOf("Call", "arguments", { a: 1 }, [
      { pointer: "/a" },
      { pointer: "/b" },
    ]);
    const contract = addExamples({ examples: [{ name: "Call", arguments: {} }] }, [refused]);
    expect(contract.examples[1]).toEqual({ name: "Call 2", arguments: { a: 1 }, failsAt: "/a" });
    expect(hasExampleOf(contract, "arguments", { a: 1 })).toBe(true);
    expect(hasExampleOf(contract, "result", { a: 1 })).toBe(false);
  });
});
