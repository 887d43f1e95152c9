import { excerptOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import { labelOf } from "../places.ts";
import { refusalOf } from "../refusal.ts";
import type { LintRule } from "../rule.ts";

const sorting = (fallback: string | null) =>
  exampleTool("list_orders", "Lists orders.", {
    sort: { enum: ["asc", "desc"], default: fallback },
  });

export const invalidDefault: LintRule = {
  id: "invalid-default",
  severity: "warning",
  summary: "A default does not pass its own schema.",
  reason: "Models copy defaults into their calls, and are then refused for it.",
  fix: "Removes `default: null`, which generators write for a parameter that may be left out.",
  readsSharedTypes: true,
  bad: { contracts: [sorting(null)] },
  good: { contracts: [sorting("desc")] },

  *check(tool) {
    for (const place of tool.inputPlaces) {
      const fallback = place.schema.default;
      const refusal = fallback === undefined ? undefined : refusalOf(tool, place, fallback);
      if (refusal === undefined) continue;
      const pointer = `${place.pointer}/default`;
      yield {
        pointer,
        message: `The default of ${labelOf(place)}, ${excerptOf(fallback)}, is refused. ${refusal}`,
        ...(fallback === null && { fix: { title: "Remove the default", edits: [{ pointer }] } }),
      };
    }
  },
};
