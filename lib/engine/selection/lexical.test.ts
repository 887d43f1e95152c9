import { expect, test } from "vitest";
import { casesOf } from "./cases.ts";
import { testSelection } from "./lexical.ts";

const tool = (name, description, ...prompts) => ({
  name,
  description,
  inputSchema: { type: "object" },
  prompts: prompts.map((prompt) => (typeof prompt === "string" ? { text: prompt } : prompt)),
});

test("passes prompts that rank their own tool first, and says that it is lexical", () => {
  const report = testSelection([
    tool("get_order", "Reads an order.", "Show my order", { text: "Refund me", selects: false }),
    tool("create_refund", "Refunds money.", "I want a refund"),
    tool("get_time", "Reads the clock."),
  ]);
  expect(report).toMatchObject({ method: "lexical", passed: true, untested: ["get_time"] });
  expect(report.results).toHaveLength(3);
  expect(report.note).toMatch(/lexical.*No model was asked/);
});

test("tries nearby wordings, and shows which tools are confused", () => {
  const { passed, confusions } = testSelection([
    tool("list_meetings", "Lists what is planned for today or yesterday.", "What is on today?"),
    tool("get_briefing", "Reads the morning news."),
  ]);
  expect(passed).toBe(false);
  expect(confusions).toEqual([
    { expected: "list_meetings", picked: "get_briefing", prompts: ["What is on this morning?"] },
  ]);
});

test("a prompt does not find itself, and one that must not select the tool can fail", () => {
  const { results } = testSelection([
    tool("get_order", "Reads an order.", "Where is my parcel?", {
      text: "Cancel the order",
      selects: false,
    }),
  ]);
  expect(results.map(({ outcome }) => outcome)).toEqual(["no-tool", "wrong-tool"]);
});

test("what a description sends elsewhere does not attract the request", () => {
  const report = testSelection([
    tool("get_order", "Reads an order. For a refund of money, use create_credit instead."),
    tool("create_credit", "Refunds a customer.", "Refund my money"),
  ]);
  expect(report.passed).toBe(true);
});

test("a nearby wording that is already a prompt is tried once", () => {
  const texts = casesOf(tool("list_orders", "", "Orders today", "orders yesterday")).map(
    ({ text }) => text,
  );
  expect(texts).toEqual(["Orders today", "orders yesterday", "Orders this morning"]);
});

test("a prompt that two tools match equally fails, in either order", () => {
  const tools = [
    tool("get_one", "Reads an order.", "Show my order"),
    tool("get_two", "Reads an order."),
  ];
  for (const order of [tools, tools.toReversed()]) {
    expect(testSelection(order).confusions).toMatchObject([{ picked: "get_two" }]);
  }
});
