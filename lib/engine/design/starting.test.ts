import { describe, expect, it } from "vitest";
import { checkContract } from "../contract/check.ts";
import { lintContracts } from "../lint/lint.ts";
import { runExamples } from "../validate/examples.ts";
import { addExamples, exampleOf, hasExampleOf } from "./examples.ts";
import { contractFromSamples, readSamples } from "./from-samples.ts";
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

describe("sample payloads", () => {
  it.each([
    ["lines", '{"a": 1}\n{"a": "}"}'],
    ["spread out, with commas", '{\n  "a": 1\n},\n{\n  "a": "}"\n}\n'],
    ["a BOM, CRLF and comments", '\uFEFF{"a": 1}\r\n// Second\r\n{"a": "}",}\r\n'],
  ])("are read from %s", (_, text) => {
    expect(readSamples(text)).toEqual([{ a: 1 }, { a: "}" }]);
  });

  it("are refused with the line of the mistake", () => {
    expect(() => readSamples('{"a": 1}\n{"a": }')).toThrow("line 2, column 7");
    expect(() => readSamples('{"a": 1}\n{"a": 2')).toThrow("A closing } is missing");
    expect(() => readSamples('{"id": 9007199254740993}')).toThrow("9007199254740993");
  });

  it("make a closed contract that requires what all of them have", () => {
    const contract = contractFromSamples([{ id: "A" }, { id: "B", page: 2 }], [{ total: 1.5 }]);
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
