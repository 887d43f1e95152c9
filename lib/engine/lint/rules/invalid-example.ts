import { excerptOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import { outcomesOf } from "../lowered.ts";
import { labelOf, listAt } from "../places.ts";
import { refusalOf } from "../refusal.ts";
import type { LintRule } from "../rule.ts";

const dated = (example: string) =>
  exampleTool("list_orders", "Lists orders.", {
    since: { type: "string", format: "date", examples: [example] },
  });

export const invalidExample: LintRule = {
  id: "invalid-example",
  severity: "warning",
  summary: "An example does not do what it says.",
  reason:
    "A model imitates a schema's `examples`, so a wrong one teaches a wrong call. The contract's " +
    "own `examples` are its tests, and are run too.",
  bad: { contracts: [dated("31/01/2025")] },
  good: { contracts: [dated("2025-01-31")] },

  *check(tool) {
    for (const place of tool.places) {
      for (const [index, example] of listAt(place.schema, "examples").entries()) {
        const refusal = refusalOf(tool, place, example);
        if (refusal === undefined) continue;
        yield {
          pointer: `${place.pointer}/examples/${index}`,
          message: `The example ${excerptOf(example)} of ${labelOf(place)} is refused. ${refusal}`,
        };
      }
    }
    for (const { index, name, passed, message } of outcomesOf(tool)) {
      if (passed) continue;
      yield {
        pointer: `/examples/${index}`,
        message: `The example ${excerptOf(name)} fails. ${message}`,
      };
    }
  },
};
