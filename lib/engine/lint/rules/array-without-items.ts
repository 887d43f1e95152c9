import { exampleTool } from "../example.ts";
import { flatten, labelOf, listAt, typesOf } from "../places.ts";
import type { LintRule } from "../rule.ts";

const DESCRIBES_ITEMS = ["items", "prefixItems", "unevaluatedItems", "enum", "const"];

export const arrayWithoutItems: LintRule = {
  id: "array-without-items",
  severity: "warning",
  summary: "A list does not say what it holds.",
  reason: "The model guesses the elements, any guess passes, and OpenAI refuses the request.",
  readsSharedTypes: true,
  bad: {
    contracts: [exampleTool("label_crate", "Labels a crate.", { labels: { type: "array" } })],
  },
  good: {
    contracts: [
      exampleTool("label_crate", "Labels a crate.", {
        labels: { type: "array", items: { type: "string" } },
      }),
    ],
  },

  *check({ inputPlaces, input }) {
    for (const place of inputPlaces) {
      const { schema, role, parent } = place;
      if (!typesOf(schema).includes("array") || schema.maxItems === 0) continue;
      const branches = ["allOf", "anyOf", "oneOf"].flatMap((keyword) => listAt(schema, keyword));
      const parts = [schema, ...branches, ...(role === "branch" && parent ? [parent.schema] : [])];
      const isDescribed = parts
        .map((part) => flatten(part, input))
        .some((part) => DESCRIBES_ITEMS.some((keyword) => part[keyword] != null));
      if (isDescribed) continue;
      yield {
        pointer: place.pointer,
        message: `${labelOf(place)} is a list with no items, which OpenAI refuses. Say what it holds.`,
      };
    }
  },
};
