import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const LIMITED = `{
  // The page size.
  "name": "list_orders",
  "inputSchema": {
    "type": "object",
    "properties": {
      "limit": { "type": "integer", "description": "At most 50." }
    }
  }
}
`;
const PROSE = ["--only", "prose-only-rule"];

const lintIn = (cwd, ...words) => runCli(["lint", ...words], { cwd });
const read = (...segments) => readFileSync(path.join(...segments), "utf8");

test("of the examples, only the loose contract has findings", async () => {
  const { status, json } = await runCli(["lint", "examples/workspace", "--json"]);
  expect(new Set(json().findings.map(({ tool }) => tool))).toEqual(
    new Set(["transfer_funds_loose"]),
  );
  expect(status).toBe(1);
  expect(await runCli(["lint", "examples/workspace/shop"])).toMatchObject({
    status: 0,
    stdout: "No findings in 2 tools.\n",
  });
});

test("text gives the file, line and column, whatever the format that the tool is in", async () => {
  const parameters = JSON.parse(LIMITED.replace(/\/\/.*/, "")).inputSchema;
  const folder = temporaryFolder({
    "windows.json": `\uFEFF${LIMITED.replaceAll("\n", "\r\n")}`,
    "openai.json": [{ type: "function", function: { name: "list_a", parameters } }],
    "tool.yaml":
      "name: list_b\ninputSchema:\n  properties:\n    n:\n      type: integer\n      description: At most 5.\n",
  });
  const { stdout, status } = await lintIn(
    folder,
    "windows.json",
    "openai.json",
    "tool.yaml",
    ...PROSE,
  );
  expect(stdout).toContain(
    'windows.json:7:37 warning prose-only-rule list_orders: The description of "limit" says',
  );
  expect(stdout).toContain("also openai.json:11:13 list_a");
  expect(stdout).toContain("tool.yaml:6:7 warning");
  expect(status).toBe(1);
});

test("prints SARIF", async () => {
  const folder = temporaryFolder({ "my tools/a.json": LIMITED });
  const { version, runs } = (
    await lintIn(folder, "my tools/a.json", "--format", "sarif", ...PROSE)
  ).json();
  expect(version).toBe("2.1.0");
  expect(runs[0].tool.driver.rules.map(({ id }) => id)).toContain("prose-only-rule");
  expect(runs[0].results).toMatchObject([
    {
      ruleId: "prose-only-rule",
      level: "warning",
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: "my%20tools/a.json" },
            region: { startLine: 7, startColumn: 37 },
          },
        },
      ],
    },
  ]);
});

test("a GitHub annotation stays on one line, whatever the contract holds", async () => {
  const folder = temporaryFolder({
    "a,b.json": { name: "50%\n::error::x\u001b", inputSchema: { type: "object" } },
  });
  const { stdout } = await lintIn(
    folder,
    "a,b.json",
    "--format",
    "github",
    "--only",
    "missing-output-schema",
  );
  expect(stdout).toMatch(
    /^::warning file=a%2Cb.json,line=1,col=1,.*title=missing-output-schema::50%25%0A::error::x<U\+001B>: .*\n$/,
  );
});

test("severities and --fail-on decide the exit code, and a mistyped rule is a failure to run", async () => {
  const folder = temporaryFolder({ "a.json": LIMITED });
  expect((await lintIn(folder, "a.json", "--fail-on", "error")).status).toBe(0);
  expect(
    (await lintIn(folder, "a.json", "--fail-on", "error", "--rule", "open-object=error")).status,
  ).toBe(1);
  expect(await lintIn(folder, "a.json", "--rule", "open-objects=off")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean open-object?"),
  });
});

test("in a folder, what cannot be read is a finding, and the rest is still linted", async () => {
  const dangling = {
    name: "get_shelf",
    inputSchema: { type: "object", properties: { a: { $ref: "#/$defs/A" } } },
  };
  const folder = temporaryFolder({
    "shared.json": { $defs: {} },
    "shop/a.json": dangling,
    "shop/b.json": '{\n  "name": }',
    "shop/old/c.json": dangling,
  });
  const { findings } = (await lintIn(folder, "--json")).json();
  expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
    { rule: "invalid-contract", file: path.join("shop", "old", "c.json") },
    { rule: "invalid-contract", file: path.join("shop", "b.json"), line: 2 },
    { rule: "unresolved-reference", tool: "get_shelf" },
  ]);
  expect(findings.map(({ rule }) => rule)).toContain("undeclared-trust-boundary");
  expect((await lintIn(folder, "shop/b.json")).status).toBe(2);
});

test("finds tools of two servers that a toolset makes indistinct, and one that it lacks", async () => {
  const tool = (name) => ({
    name,
    description: "Searches for documents.",
    inputSchema: { type: "object" },
  });
  const folder = temporaryFolder({
    "shared.json": { $defs: {} },
    "wiki/a.json": tool("search_wiki"),
    "drive/a.json": tool("search_drive"),
    "_toolsets/desk.json": {
      tools: [
        { server: "wiki", tool: "search_wiki" },
        { server: "drive", tool: "search_drive" },
        { server: "drive", tool: "gone" },
      ],
    },
  });
  const { findings } = (await lintIn(folder, "--json", "--only", "indistinct-description")).json();
  expect(findings).toMatchObject([
    { server: "desk", severity: "error", message: expect.stringContaining("drive/gone") },
    { server: "desk", tool: "search_wiki" },
    { tool: "search_drive" },
  ]);
});

test("reports a toolset with a malformed entry, and lints the other files", async () => {
  const folder = temporaryFolder({
    "shared.json": { $defs: {} },
    "wiki/a.json": { name: "search_wiki", inputSchema: { type: "object" } },
    "_toolsets/desk.json": { tools: ["wiki/search_wiki"] },
  });
  const { findings } = (await lintIn(folder, "--json")).json();
  expect(findings.slice(0, 2)).toMatchObject([
    { severity: "error", message: expect.stringContaining('desk.json must hold {"tools"') },
    { server: "wiki", tool: "search_wiki" },
  ]);
});

describe("--fix", () => {
  test("keeps comments, line endings and the byte order mark", async () => {
    const asSaved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const yaml =
      "# Orders\nname: list_b\ninputSchema:\n  properties:\n    n:\n      type: integer # whole\n      description: At most 5.\n";
    const folder = temporaryFolder({ "a.json": asSaved(LIMITED), "b.yaml": yaml });
    expect((await lintIn(folder, "a.json", "b.yaml", "--fix", ...PROSE)).status).toBe(0);
    expect(read(folder, "a.json")).toBe(asSaved(LIMITED.replace('50."', '50.", "maximum": 50')));
    expect(read(folder, "b.yaml")).toBe(`${yaml}      maximum: 5\n`);
  });

  test("splits tools and extracts types, and a second run changes nothing", async () => {
    const money = {
      type: "object",
      properties: { amount: { type: "number" }, currency: { type: "string" } },
    };
    const tool = (name, properties) => ({ name, inputSchema: { type: "object", properties } });
    const folder = temporaryFolder({
      "shared.json": '{\n  // Ours.\n  "$defs": {}\n}\n',
      "bank/manage_card.json": tool("manage_card", { action: { enum: ["get", "delete"] } }),
      "bank/pay.json": tool("pay_bill", { money }),
      "shop.json": { tools: [tool("pay_a", { money }), tool("pay_b", { money })] },
    });
    const first = (await lintIn(folder, "--fix", "--json")).json();
    expect(first.findings.filter(({ fix }) => fix)).toEqual([]);
    expect(readdirSync(path.join(folder, "bank"))).toContain("delete_card.json");
    expect(read(folder, "shared.json")).toMatch(/\/\/ Ours\..*"Money"/s);
    expect(read(folder, "bank/pay.json")).toContain("shared#/$defs/Money");
    expect((await lintIn(folder, "--fix", "--json")).json()).toMatchObject({
      fixed: [],
      written: [],
    });
  });

  test("splits no tool that a toolset offers, nor into a name that a neighbour has", async () => {
    const inputSchema = { type: "object", properties: { action: { enum: ["get", "delete"] } } };
    const folder = temporaryFolder({
      "shared.json": { $defs: {} },
      "bank/manage_card.json": { name: "manage_card", inputSchema },
      "bank/manage_loan.json": { name: "manage_loan", inputSchema },
      "bank/get_loan.json": { name: "get_loan", inputSchema: { type: "object" } },
      "_toolsets/desk.json": { tools: [{ server: "bank", tool: "manage_card" }] },
    });
    const files = ["bank/manage_card.json", "bank/manage_loan.json"];
    const { stderr } = await lintIn(folder, ...files, "--fix", "--only", "god-tool");
    expect(stderr).toContain("manage_card: the toolset desk offers it");
    expect(stderr).toContain("manage_loan: get_loan.json is there already");
    expect(stderr).toContain("Made 0 fixes");
  });

  test("leaves alone a file that it cannot write without loss, and says why", async () => {
    const files = {
      "twice.json": LIMITED.replace('"name"', '"title": "a", "title": "b", "name"'),
      "openai.json": JSON.stringify([
        { type: "function", name: "f", parameters: { type: "object", properties: {} } },
      ]),
    };
    const folder = temporaryFolder(files);
    const { stderr } = await lintIn(folder, ...Object.keys(files), "--fix");
    expect(stderr).toContain("twice.json: part of it cannot be read");
    expect(stderr).toContain("openai.json: it is not in MCP's form");
    for (const [name, text] of Object.entries(files)) expect(read(folder, name)).toBe(text);
  });
});
