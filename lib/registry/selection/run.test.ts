import { expect, test } from "vitest";
import { runSelectionTests } from "../../api/operations/selection.ts";
import { calling, startMockModel } from "../../live/testing/mock-model.ts";
import { describeLimit } from "../../testing/limits.ts";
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

describeLimit("Lint and selection tests / One run against a model in the registry", () => {
  const asking = (name, count) => {
    const prompts = Array.from({ length: count }, (_, index) => ({ text: `Request ${index}` }));
    return tool("wide", contract(name, {}, { prompts }));
  };
  const toolset = (name, members) =>
    edit("toolset", name, { tools: members.map((each) => ({ server: "wide", tool: each.name })) });

  test("128 tools and 200 prompts are asked about, and one more of either is refused unasked", async () => {
    const quiet = Array.from({ length: 128 }, (_, index) => asking(`quiet_${index}`, 0));
    const [many, one] = [asking("many", 200), asking("one", 1)];
    await team.release([
      ...quiet,
      many,
      one,
      toolset("fits", [many, ...quiet.slice(1)]),
      toolset("more-tools", [many, ...quiet]),
      toolset("more-prompts", [many, one]),
    ]);
    const mock = await startMockModel(() => calling("many"));
    team.registry.config.model = { url: mock.url, model: "mock" };

    const { results } = await team.author.call(runSelectionTests, { name: "fits" });
    expect(results.filter(({ passed }) => passed)).toHaveLength(200);
    expect(mock.requests[0].body.tools).toHaveLength(128);
    for (const [name, size] of [
      ["more-tools", "129 tools and 200 prompts"],
      ["more-prompts", "2 tools and 201 prompts"],
    ]) {
      expect(await team.author.refusal(runSelectionTests, { name })).toMatchObject({
        status: 422,
        detail: expect.stringContaining(size),
      });
    }
    expect(mock.requests).toHaveLength(200);
  });
});
