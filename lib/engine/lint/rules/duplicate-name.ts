import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";

const open = exampleTool("list_orders", "Lists the open orders.");

export const duplicateName: LintRule = {
  id: "duplicate-name",
  severity: "error",
  summary: "Two tools have one name.",
  reason: "A call names its tool, so only one of the two can ever be reached.",
  bad: { contracts: [open, exampleTool("list_orders", "Lists the archived orders.")] },
  good: { contracts: [open, exampleTool("list_archived_orders", "Lists the archived orders.")] },

  *check(tool, { byName }) {
    if (tool.name === "" || byName.get(tool.name) === tool) return;
    yield { pointer: "/name", message: `An earlier tool is also named ${tool.name}.` };
  },
};
