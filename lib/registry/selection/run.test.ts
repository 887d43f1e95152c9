import { expect, test } from "vitest";
import { runSelectionTests } from "../../api/operations/selection.ts";
import { calling, startMockModel } from "../../live/testing/mock-model.ts";
import { contract, edit, ref, sharedTeam, tool, upTo } from "../testing/team.ts";

const team = sharedTeam();
const listing = contract(
  "list_orders",
  { limit: ref("Limit") },
  { prompts: [{ text: "List my orders" }] },
);

test("ranks a toolset by words, and asks a configured model only for those who may edit", async () => {
  await team.release([
    edit("type", "Limit", upTo(10)),
    tool("shop", listing),
    tool("shop", contract("get_time")),
    edit("toolset", "desk", { tools: [{ server: "shop", tool: "list_orders", as: "orders" }] }),
  ]);
  expect(await team.author.call(runSelectionTests, { name: "desk" })).toMatchObject({
    method: "lexical",
    results: [{ tool: "orders", prompt: "List my orders", selected: "orders", passed: true }],
  });

  const mock = await startMockModel(() => calling("list_orders", { limit: 11 }));
  team.registry.config.model = { url: mock.url, model: "mock" };
  expect(await team.author.call(runSelectionTests, { name: "shop" })).toMatchObject({
    method: "model",
    model: "mock",
    results: [
      { selected: "list_orders", passed: false, message: expect.stringContaining("at most 10") },
    ],
  });
  const viewer = await team.addMember("viewer");
  expect(await viewer.call(runSelectionTests, { name: "shop" })).toMatchObject({
    method: "lexical",
  });
  expect(mock.requests).toHaveLength(1);
});

test("a name that is not published is not found", async () => {
  expect(await team.author.refusal(runSelectionTests, { name: "nothing" })).toMatchObject({
    status: 404,
  });
});
