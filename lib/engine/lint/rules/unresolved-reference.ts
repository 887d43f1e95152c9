import { exampleTool } from "../example.ts";
import { problemsOf } from "../lowered.ts";
import type { LintRule } from "../rule.ts";

const referring = ($ref: string) =>
  exampleTool("fill_shelf", "Fills a shelf.", { shelf: { $ref } });

export const unresolvedReference: LintRule = {
  id: "unresolved-reference",
  severity: "error",
  summary: "A `$ref` is external, or leads nowhere.",
  reason: "No client may fetch a reference, and one that it cannot resolve fails the schema.",
  bad: { contracts: [referring("https://example.com/shelf.json")] },
  good: {
    shared: { $defs: { Shelf: { type: "string" } } },
    contracts: [referring("shared#/$defs/Shelf")],
  },

  *check(tool) {
    for (const { pointer, code, message } of problemsOf(tool)) {
      if (code === "unresolved-reference") yield { pointer, message };
    }
  },
};
