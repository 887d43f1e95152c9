import { symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/cli.ts";
import { readWorkspace } from "./workspace.ts";

const schema = { type: "object", properties: { amount: { type: "number" } } };
const PAY = { name: "pay", inputSchema: schema };
const folderWith = (files) => temporaryFolder({ "bank/pay.json": PAY, ...files });

test.each([
  ["bank/bills/pay.json", PAY],
  ["bank/bills/of/old/pay.json", PAY],
  ["bank/openai/pay.json", { type: "function", function: { name: "pay", parameters: schema } }],
  ["bank/anthropic/all.json", [{ name: "pay", input_schema: schema }]],
  ["bank/gemini/all.json", { functionDeclarations: [{ name: "pay", description: "Pays." }] }],
  ["bank/bedrock/pay.json", { toolSpec: { name: "pay", inputSchema: { json: schema } } }],
  ["servers/shop/pay.json", PAY],
])("a tool at %s is named as too deep, and never passed over", (file, content) => {
  const folder = folderWith({ [file]: content });
  expect(readWorkspace(folder).rejected).toMatchObject([
    { file: path.join(folder, file), message: expect.stringContaining("too deep") },
  ]);
});

test("fixtures, a project's own files and a link that leads in a circle are not tools", () => {
  const folder = folderWith({
    "bank/fixtures/arguments.json": { amount: 1 },
    "bank/fixtures/rows.json": [{ name: "Ada" }, 5],
    "bank/fixtures/call.json": { type: "function", function: { name: "pay", arguments: "{}" } },
    "bank/fixtures/llama-call.json": { name: "pay", parameters: { amount: 1 } },
    "package.json": { name: "contracts" },
    "docker-compose.yml": "services: {}",
  });
  symlinkSync("..", path.join(folder, "bank/fixtures/up"));
  symlinkSync(".", path.join(folder, "bank/fixtures/here"));
  const { servers, rejected } = readWorkspace(folder);
  expect([servers.map(({ name }) => name), rejected]).toEqual([["bank"], []]);
});

test.each([[5], [[null]], [["bank/pay"]], [[{ server: "bank" }]]])(
  "a toolset whose tools are %j is named, with the form that it needs",
  (tools) => {
    const folder = folderWith({ "_toolsets/desk.json": { tools } });
    expect(() => readWorkspace(folder)).toThrow(/desk\.json must hold \{"tools": \[\{"server"/);
  },
);
