import { excerptOf } from "../../text/phrases.ts";
import { closestName } from "../../text/suggest.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { hasReason } from "../suppressions.ts";

const suppressing = (reason: string) => ({
  ...exampleTool("get_data", "Reads the sensor."),
  suppressions: [{ rule: "vague-name", reason }],
});

export const invalidSuppression: LintRule = {
  id: "invalid-suppression",
  severity: "warning",
  summary: "A suppression gives no reason, or names no rule.",
  reason: "It has no effect. A reviewer needs the reason to judge whether it still holds.",
  bad: { contracts: [suppressing("")] },
  good: { contracts: [suppressing("Deployed firmware calls it by this name.")] },

  *check(tool, { ruleIds }) {
    for (const { entry, pointer } of tool.entriesOf("suppressions")) {
      const rule = String(entry.rule);
      if (!ruleIds.includes(rule)) {
        const closest = closestName(rule, ruleIds);
        const hint = closest ? ` Did you mean ${closest}?` : "";
        yield { pointer, message: `There is no rule ${excerptOf(entry.rule)}.${hint}` };
      } else if (!hasReason(entry)) {
        yield { pointer, message: `This suppression of ${rule} has no reason, so it is ignored.` };
      }
    }
  },
};
