import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const tool = (name, id = { type: "string", maxLength: 9 }) => ({
  name,
  inputSchema: { type: "object", properties: { id } },
});

test("standard output holds only the tools; losses and tokens go to standard error", async () => {
  const cwd = temporaryFolder({ "tools.json": [tool("a"), tool("b")] });
  const run = await runCli(["export", "tools.json", "--target", "openai-chat", "--strict"], {
    cwd,
  });
  expect([run.status, run.json()]).toMatchObject([
    0,
    [{ function: { name: "a", strict: true } }, { function: { name: "b" } }],
  ]);
  expect(run.stderr).toMatch(
    /maxLength and 1 other place.*2 tools for openai-chat, 2 in strict mode: about \d+ tokens/s,
  );
});

test("a toolset exports its members under the names that it gives them", async () => {
  const cwd = temporaryFolder({
    "shared.json": { $defs: {} },
    "shop/search.json": tool("search"),
    "docs/search.json": tool("search"),
    "_toolsets/desk.json": {
      tools: [
        { server: "shop", tool: "search" },
        { server: "docs", tool: "search", as: "search_docs" },
      ],
    },
  });
  const { tools, exports, tokens } = (
    await runCli(["export", "--toolset", "desk", "--target", "gemini", "--json"], { cwd })
  ).json();
  expect(tools).toMatchObject([
    { functionDeclarations: [{ name: "search" }, { name: "search_docs" }] },
  ]);
  expect(tokens).toBe(exports[0].tokens + exports[1].tokens);
});

test("a tool that cannot be read is named, the rest are exported, and the exit is 1", async () => {
  const cwd = temporaryFolder({ "tools.json": [tool("good"), tool("bad", { $ref: "#/nowhere" })] });
  const run = await runCli(["export", "tools.json", "--target", "anthropic"], { cwd });
  expect([run.status, run.json()]).toMatchObject([1, [{ name: "good" }]]);
  expect(run.stderr).toContain("rejected bad");
});
