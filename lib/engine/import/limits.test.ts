import { expect, test } from "vitest";
import { LIMITS } from "../schema/limits.ts";
import { readDocument } from "./document.ts";
import { importContracts } from "./import.ts";
import { IMPORT_LIMITS } from "./limits.ts";

const tool = { name: "get_order", inputSchema: { type: "object" } };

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

test("YAML merges keep a mapping's own members, and old line ends read alike", () => {
  const text = "- &a {x: 1, y: 1}\r- &b {<<: *a, y: 2}\r- {<<: [*b, *a], z: 3}";
  expect(readDocument(text).value[2]).toEqual({ x: 1, y: 2, z: 3 });
});

test("a tool over the size limit is rejected, and one just under it comes in", () => {
  const sized = (name, length) => ({ ...tool, name, description: "a".repeat(length) });
  const { contracts, rejected } = importContracts(
    JSON.stringify([
      sized("under", LIMITS.schemaCharacters - 100),
      sized("over", LIMITS.schemaCharacters),
    ]),
  );
  expect(contracts.map(({ name }) => name)).toEqual(["under"]);
  expect(rejected).toMatchObject([{ tool: "over" }]);
});
