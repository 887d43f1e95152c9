import { bundleSchema } from "../../shared/bundle.ts";
import { withCommas } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { estimateTokens } from "../tokens.ts";

const COSTLY = 1_000;

const zones = Array.from({ length: 400 }, (_, index) => `zone-${index}`);

export const tokenCost: LintRule = {
  id: "token-cost",
  severity: "info",
  summary: `The definition costs more than about ${withCommas(COSTLY)} tokens.`,
  reason:
    "The name, the description and the arguments are sent with every request, used or not. The " +
    "count is an estimate; `toolcharter export` gives exact ones.",
  bad: {
    contracts: [exampleTool("get_weather", "Reads a zone's weather.", { zone: { enum: zones } })],
  },
  good: {
    contracts: [
      exampleTool("get_weather", "Reads a zone's weather.", { zone: { pattern: "^zone-\\d+$" } }),
    ],
  },

  *check({ name, description, input }, { context }) {
    const inputSchema = bundleSchema(input.root, context);
    const text = JSON.stringify({ name, description, inputSchema });
    const tokens = text.length > COSTLY ? estimateTokens(text) : 0;
    if (tokens <= COSTLY) return;
    const rounded = withCommas(Math.round(tokens / 100) * 100);
    const inDescription = estimateTokens(description) > tokens / 2;
    yield {
      pointer: inDescription ? "/description" : "/inputSchema",
      message: `The tool costs about ${rounded} tokens in every request, mostly in its ${inDescription ? "description" : "arguments"}.`,
    };
  },
};
