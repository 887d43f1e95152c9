import { expect, test } from "vitest";
import { calling, startMockModel } from "../../live/testing/mock-model.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const env = { TOOLCHARTER_MODEL_URL: undefined, TOOLCHARTER_MODEL: undefined };
const tool = (name, description, text) => ({
  name,
  description,
  inputSchema: { type: "object" },
  prompts: [{ text }],
});
const folder = () =>
  temporaryFolder({
    "shared.json": { $defs: {} },
    "shop/get_order.json": tool("get_order", "Reads an order.", "Show the invoice for my order"),
    "billing/get_invoice.json": tool("get_invoice", "Reads an order's invoice.", "Show my invoice"),
    "_toolsets/desk.json": {
      tools: [
        { server: "shop", tool: "get_order" },
        { server: "billing", tool: "get_invoice", as: "invoice" },
      ],
    },
  });

test("the examples' prompts pass, and the result is called lexical", async () => {
  const { status, stdout } = await runCli(["select", "examples/workspace"], { env });
  expect(stdout).toContain("This result is lexical");
  expect(status).toBe(0);
});

test("finds tools that are confused only within a toolset", async () => {
  const { status, stdout } = await runCli(["select", folder()], { env });
  expect(stdout).toContain("shop: 1 of 1 prompt passed");
  expect(stdout).toContain("invoice was picked instead of get_order for 1 prompt");
  expect(status).toBe(1);
});

test("asks the model that the environment names, and exits 2 when it gives no answer", async () => {
  const mock = await startMockModel((_, count) => (count === 1 ? calling("get_order") : undefined));
  const words = ["select", folder(), "--name", "shop", "--json"];
  const settings = { env: { TOOLCHARTER_MODEL_URL: mock.url, TOOLCHARTER_MODEL: "mock" } };
  expect((await runCli(words, settings)).json()).toMatchObject({ passed: true, method: "model" });

  const silent = await runCli([...words, "--timeout", "0.1"], settings);
  expect(silent.json().reports[0].results[0].outcome).toBe("error");
  expect(silent.status).toBe(2);
});
