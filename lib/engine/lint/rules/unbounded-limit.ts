import { isJsonObject } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, fieldAt, isNumeric, labelOf, listAt, valuesOf } from "../places.ts";
import { claimsOf } from "../prose/claims.ts";
import type { LintRule } from "../rule.ts";

const THINGS = "results?|items|rows|records|entries|hits|lines|count|matches|documents|messages";
const PAGE_SIZE = new RegExp(
  `^(?:(?:${THINGS}|page|search|query|row) )?limit$|^(?:per ?page|page ?size|top [kn])$|^(?:max|maximum|num|number of|n) (?:${THINGS})$`,
);
/** These names count results only when the description says so. */
const MAYBE_PAGE_SIZE = /^(?:count|size|first|last|top|take|max|[kn])$/;
const COUNTS_RESULTS = /\b(?:results?|to (?:return|fetch|retrieve|list)|per page)\b/i;
const OTHER_LIMIT = /\b(?:spend|credit|price|rate|quota|budget|dollars?|amount)/i;

/** Generators write the largest integer that a type holds, which bounds no page. */
const LIMIT_OF_A_TYPE = 2 ** 31 - 1;

function hasCeiling(schema: SchemaObject): boolean {
  const own = [schema.maximum, schema.exclusiveMaximum].some(
    (bound) => typeof bound === "number" && bound < LIMIT_OF_A_TYPE,
  );
  const parts = listAt(schema, "allOf").filter(isJsonObject);
  return own || valuesOf(schema).length > 0 || parts.some(hasCeiling);
}

export const unboundedLimit: LintRule = {
  id: "unbounded-limit",
  severity: "warning",
  summary: "A page size or a result limit has no maximum.",
  reason: "A model that wants everything asks for 10,000, and the answer fills its context.",
  readsSharedTypes: true,
  bad: { contracts: [exampleTool("list_orders", "Lists orders.", { limit: { type: "integer" } })] },
  good: {
    contracts: [
      exampleTool("list_orders", "Lists orders.", { limit: { type: "integer", maximum: 100 } }),
    ],
  },

  *check(tool) {
    for (const place of tool.inputPlaces) {
      if (place.role !== "property") continue;
      const schema = fieldAt(place).schema;
      if (!isNumeric(schema) || hasCeiling(schema)) continue;
      const name = wordsOf(place.name).join(" ");
      const description = descriptionOf(schema);
      const countsResults = MAYBE_PAGE_SIZE.test(name)
        ? COUNTS_RESULTS.test(description)
        : PAGE_SIZE.test(name) && !OTHER_LIMIT.test(description);
      if (!countsResults) continue;
      // A maximum that the description states is prose-only-rule's finding, with its fix.
      if (claimsOf(tool).some(({ target, rule }) => target === place && hasCeiling(rule))) continue;
      yield {
        pointer: place.pointer,
        message: `${labelOf(place)} has no maximum, so one call can fill the model's context.`,
      };
    }
  },
};
