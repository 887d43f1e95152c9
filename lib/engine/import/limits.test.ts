import { expect, test } from "vitest";
import { stringify } from "yaml";
import { describeLimit, itAtLength } from "../../testing/limits.ts";
import { LIMITS } from "../schema/limits.ts";
import { readDocument } from "./document.ts";
import { importContracts } from "./import.ts";
import { IMPORT_LIMITS } from "./limits.ts";

const tool = { name: "get_order", inputSchema: { type: "object" } };

/** As many tools of ordinary size as fit in so many characters. */
function toolsFilling(characters, write) {
  const field = {
    type: "string",
    description: "The identifier that list_orders gives.",
    minLength: 1,
  };
  const properties = Object.fromEntries([..."abcdefghijkl"].map((name) => [name, { ...field }]));
  const toolAt = (index) => ({
    name: `tool_${1e5 + index}`,
    inputSchema: { type: "object", properties },
  });
  const length = Math.floor(characters / write([toolAt(0)]).length);
  return Array.from({ length }, (_, index) => toolAt(index));
}

describeLimit("Import / A text", () => {
  test("a text may be as long as its limit, and no longer", () => {
    const text = JSON.stringify(tool).padEnd(IMPORT_LIMITS.characters);
    expect(importContracts(text).contracts).toEqual([tool]);
    expect(() => importContracts(`${text} `)).toThrow(/over the limit of 32 MiB/);
  });

  test.each([
    ["JSON", (depth) => "[".repeat(depth) + "]".repeat(depth)],
    ["YAML", (depth) => `${"- ".repeat(depth - 1)}[]`],
  ])("%s may nest as deep as the limit, and no deeper", (_, nested) => {
    expect(readDocument(nested(LIMITS.valueDepth)).faults).toEqual([]);
    for (const depth of [LIMITS.valueDepth + 1, 5000]) {
      expect(() => readDocument(nested(depth))).toThrow(/nests too deeply|nested more than 256/);
    }
  });

  itAtLength("a text that is full of tools comes in whole", () => {
    const tools = toolsFilling(IMPORT_LIMITS.characters, JSON.stringify);
    expect(importContracts(JSON.stringify(tools)).contracts).toHaveLength(tools.length);
  });
});

describeLimit("Import / A YAML text", () => {
  test("it may be as long as its limit, and no longer", () => {
    const text = `${stringify(tool)}#`.padEnd(IMPORT_LIMITS.yamlCharacters, "-");
    expect(importContracts(text).contracts).toEqual([tool]);
    expect(() => importContracts(`${text}-`)).toThrow(/over the limit of 10 MiB/);
  });

  itAtLength("one that is full of tools comes in whole", () => {
    const write = (tools) => tools.map((each) => stringify([each])).join("");
    const tools = toolsFilling(IMPORT_LIMITS.yamlCharacters, write);
    expect(importContracts(write(tools)).contracts).toHaveLength(tools.length);
  });
});

describeLimit("Import / What a YAML text's aliases stand for", () => {
  /** A YAML list of one value and so many aliases of it. */
  const repeated = (value, times) => `- &a ${value}\n${"- *a\n".repeat(times)}`;

  test("YAML aliases may stand for as much text as the limit, and no more", () => {
    const quoted = `"${"a".repeat(64 * 1024 - 2)}"`;
    const times = IMPORT_LIMITS.aliasCharacters / quoted.length;
    expect(readDocument(repeated(quoted, times)).value).toHaveLength(times + 1);
    expect(() => readDocument(repeated(quoted, times + 1))).toThrow(/over 16 MiB of text/);
  });

  test("aliases of aliases are refused before they fill the memory", () => {
    const levels = Array.from(
      { length: 30 },
      (_, at) => `- &a${at + 1} [${Array(9).fill(`*a${at}`)}]`,
    );
    expect(() => readDocument(`- &a0 x\n${levels.join("\n")}`)).toThrow(/over 16 MiB of text/);
  });
});

describeLimit("Import / One tool", () => {
  test("a tool at the size limit comes in, and one over it costs only itself", () => {
    const sized = (name, length) => {
      const bare = { ...tool, name, description: "" };
      return { ...bare, description: "a".repeat(length - JSON.stringify(bare).length) };
    };
    const { contracts, rejected } = importContracts(
      JSON.stringify([
        sized("over", LIMITS.schemaCharacters + 1),
        sized("at", LIMITS.schemaCharacters),
      ]),
    );
    expect(contracts.map(({ name }) => name)).toEqual(["at"]);
    expect(rejected).toMatchObject([
      { tool: "over", message: expect.stringContaining("2,000,000") },
    ]);
  });

  test("so does a tool past a limit of its schema", () => {
    const withPattern = (length) => ({
      name: `length_${length}`,
      inputSchema: { type: "object", propertyNames: { pattern: "a".repeat(length) } },
    });
    const { contracts, rejected } = importContracts(
      JSON.stringify([10_001, 10_000].map(withPattern)),
    );
    expect(contracts).toMatchObject([{ name: "length_10000" }]);
    expect(rejected).toMatchObject([{ pointer: "/inputSchema/propertyNames/pattern" }]);
  });
});
