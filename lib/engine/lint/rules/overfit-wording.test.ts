import { expect, test } from "vitest";
import { findingsOf, toolWith } from "../testing/findings.ts";

const RULE = "overfit-wording";
const text = { type: "string" };
const among = (values) => ({ type: "string", enum: values.split(",") });
const asking = (...texts) => texts.map((text) => ({ text }));
const tool = (properties, fields = {}) =>
  toolWith({ properties }, { name: "list_orders", ...fields });

test.each([
  tool({ period: among("today,yesterday") }),
  tool({ date: among("today,tomorrow") }),
  tool({ when: among("today") }),
  tool({ range: among("last_7_days,last_30_days,all_time") }),
  tool({ window: among("thisWeek,lastMonth,YTD") }),
  tool({ since: among("past hour,past 24 hours") }),
  tool({ window: among("last_24h,last7d") }),
  tool({ time: among("now,tonight,next_weekend") }),
  tool({ periods: { type: "array", items: among("this-quarter,previous-quarter") } }),
  tool({ period: { oneOf: [{ const: "today" }, { const: "this_week" }] } }),
  tool({ period: { ...text, description: "One of: today, yesterday, last_week." } }),
  tool({ filter: { type: "object", properties: { created: among("today,this_month") } } }),
  tool({ period: { ...text, description: "today, yesterday or this week" } }),
  tool({ period: { ...text, pattern: "^(today|yesterday)$" } }),
  tool({ lookback: among("1h,24h,7d") }),
  tool({ period: among("today"), after: { ...text, description: "The pagination cursor." } }),
  tool({}, { description: "Call this when the user says 'show my orders'." }),
  tool({ pay_period: among("current,previous") }),
  tool({}, { description: "Lists the orders placed yesterday." }),
  tool({}, { description: 'Triggered by the phrase "show my orders".' }),
  tool({ today_only: { type: "boolean" } }),
  tool({}, { name: "get_todays_orders" }),
  tool({}, { description: 'Use only when the user says "show my orders".' }),
  tool({}, { prompts: asking("Show my orders today", "Show me my orders today") }),
  tool({}, { prompts: asking("List orders for Ann", "List orders for Bob", "List orders for Cy") }),
  tool(
    {},
    {
      prompts: asking(
        "what are my orders today?",
        "What are today's orders",
        "my orders today please",
      ),
    },
  ),
])("reports case %#", (contract) => {
  expect(findingsOf(RULE, contract)).toHaveLength(1);
});

test.each([
  tool({ granularity: among("day,week,month") }),
  tool({ order: among("first,last,next") }),
  tool({ preset: among("today,last_week,custom"), start_date: text, end_date: text }),
  tool({ preset: among("today,last_week"), from: { ...text, format: "date" } }),
  tool({ shipping: among("standard,express,next_day") }),
  tool({ last_name: text, next_page: { type: "boolean" } }),
  tool({}, { name: "get_current_time" }),
  tool({}, { description: 'Use when the user asks things like "where is my order?".' }),
  tool({}, { prompts: asking("Show my orders") }),
  tool({}, { prompts: asking("Show my orders", "Which orders came in today?", "Any new orders?") }),
])("leaves case %# alone", (contract) => {
  expect(findingsOf(RULE, contract)).toEqual([]);
});

test("reports a nearby wording that selects another tool", () => {
  const findings = findingsOf(RULE, [
    tool(
      { date: text },
      {
        name: "list_meetings",
        description: "Lists the meetings planned for today.",
        prompts: asking("What is on today?"),
      },
    ),
    tool({}, { name: "get_briefing", description: "Reads the morning news." }),
  ]);
  expect(findings).toMatchObject([{ tool: "list_meetings", pointer: "/prompts/0" }]);
  expect(findings[0].message).toContain('"What is on this morning?" selects get_briefing');
});

test("reports a prompt that leads clearly to another tool, and not one that matches no words", () => {
  const prompts = asking("Show the invoice for my purchase", "Where is my stuff?");
  const findings = findingsOf(RULE, [
    tool({}, { description: "Lists orders.", prompts }),
    tool({}, { name: "get_invoice", description: "Reads an invoice." }),
  ]);
  expect(findings.map(({ pointer }) => pointer)).toEqual(["/prompts/0"]);
});

test("a speed of delivery and a bar's size are not relative times", () => {
  const contract = tool({ speed: among("same_day,next_day"), interval: among("1h,1d") });
  expect(findingsOf(RULE, contract)).toEqual([]);
});
