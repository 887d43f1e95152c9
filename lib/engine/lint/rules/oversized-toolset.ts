import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { MANY_TOOLS, reportsOnSize, SERVER_SEVERITY } from "../server.ts";

const toolsFor = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    exampleTool(`read_gauge_${index}`, `Reads gauge ${index}.`),
  );

export const oversizedToolset: LintRule = {
  id: "oversized-toolset",
  severity: SERVER_SEVERITY,
  summary: `More than ${MANY_TOOLS} tools are offered together.`,
  reason:
    "Every definition is sent with every request, and each tool is one more to confuse with the " +
    "right one. Serve a large server through toolsets, one for each task.",
  bad: { contracts: toolsFor(MANY_TOOLS + 1) },
  good: { contracts: toolsFor(2) },

  *check(tool, { linted, tools }) {
    if (tool === linted[0]) yield* reportsOnSize(tools.length);
  },
};
