import { exampleTool } from "../example.ts";
import { isLatin, plainText } from "../prose/sentences.ts";
import type { LintRule } from "../rule.ts";

const GUIDANCE =
  /\b(?:when(?:ever)?|useful|helpful|handy|ideal|best|good for|great for|perfect for|suit(?:ed|able)|intended|meant (?:for|to)|designed (?:for|to)|is how (?:you|to)|prerequisite for|instead|prefer|before|after|only (?:for|if|works on|applies to)|works only on|applies only to|not for|if (?:you|the user|a user|someone|asked)|(?:use|call|invoke) (?:this|it|to|for|if|only|once|as|in|with|on|first|\w+_\w+)|used (?:to|for)|use cases?|usage guid\w+)\b/i;

export const missingWhenToUse: LintRule = {
  id: "missing-when-to-use",
  severity: "info",
  summary: "The description says what the tool does, but not when to use it.",
  reason:
    "A model matches a request to a situation. One short sentence is enough, and a long " +
    "description without it does not pass.",
  bad: { contracts: [exampleTool("get_order", "Reads one order.")] },
  good: {
    contracts: [
      exampleTool("get_order", "Reads one order. Use when a customer asks where an order is."),
    ],
  },

  *check({ description }) {
    const text = plainText(description).replaceAll("'", "").trim();
    if (text === "" || !isLatin(text) || GUIDANCE.test(text)) return;
    yield {
      pointer: "/description",
      message: "The description does not say when to use the tool.",
    };
  },
};
