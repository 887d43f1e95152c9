import { countOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";

const MANY_TOOLS = 40;

const toolsFor = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    exampleTool(`read_gauge_${index}`, `Reads gauge ${index}.`),
  );

export const oversizedToolset: LintRule = {
  id: "oversized-toolset",
  severity: "warning",
  summary: `More than ${MANY_TOOLS} tools are offered together.`,
  reason:
    "Every definition is sent with every request, and each tool is one more to confuse with the " +
    "right one. Serve a large server through toolsets, one for each task.",
  bad: { contracts: toolsFor(MANY_TOOLS + 1) },
  good: { contracts: toolsFor(2) },

  *check(tool, { linted, tools }) {
    if (tool !== linted[0] || tools.length <= MANY_TOOLS) return;
    yield {
      pointer: "",
      aboutServer: true,
      message: `${countOf(tools.length, "tool")} are offered together. Give agents toolsets of ${MANY_TOOLS} or fewer.`,
    };
  },
};
