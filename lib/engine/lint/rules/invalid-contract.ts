import { exampleTool } from "../example.ts";
import { problemsOf } from "../lowered.ts";
import type { LintRule } from "../rule.ts";

const typed = (type: string) => exampleTool("set_alarm", "Sets an alarm.", { at: { type } });

export const invalidContract: LintRule = {
  id: "invalid-contract",
  severity: "error",
  summary: "The contract is malformed, or one of its schemas cannot be compiled.",
  reason: "Clients drop such a tool, and some drop every tool of its server.",
  bad: { contracts: [typed("time")] },
  good: { contracts: [typed("string")] },

  *check(tool) {
    for (const { pointer, code, message } of problemsOf(tool)) {
      if (code !== "unresolved-reference") yield { pointer, subject: code, message };
    }
  },
};
