import { wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, isNumeric, labelOf } from "../places.ts";
import type { LintRule } from "../rule.ts";

const QUANTITY =
  /\b(?:size|length|count|limit|offset|total|bytes?|time|timeout|timestamp|seconds?|ms|millis\w*|duration|amount|page|max\w*|min\w*|number of|index|lines?|start|end|at|since|until|tail|depth|width|height|quantity|version|expir\w+|ttl|cents)\b/;

export const numericIdentifier: LintRule = {
  id: "numeric-identifier",
  severity: "warning",
  summary: "A 64-bit identifier travels as a JSON number.",
  reason:
    "JavaScript clients round integers above 2^53, so the server acts on another record. " +
    "Quantities, such as sizes and times, are not reported.",
  bad: {
    contracts: [
      exampleTool("void_ticket", "Voids a ticket.", {
        ticket: { type: "integer", format: "int64" },
      }),
    ],
  },
  good: {
    contracts: [
      exampleTool("void_ticket", "Voids a ticket.", {
        ticket: { type: "string", pattern: "^\\d+$" },
      }),
    ],
  },

  *check({ places }) {
    for (const place of places) {
      const { schema, name } = place;
      if (!/^u?int64$/.test(String(schema.format)) || !isNumeric(schema)) continue;
      if (typeof schema.maximum === "number" && Number.isSafeInteger(schema.maximum)) continue;
      const isId = /^ids?$/.test(wordsOf(name).at(-1) ?? "");
      if (!isId && QUANTITY.test(wordsOf(`${name} ${descriptionOf(schema)}`).join(" "))) continue;
      yield {
        pointer: place.pointer,
        message: `${labelOf(place)} is a 64-bit integer, which JavaScript clients round above 2^53. Make the identifier a string.`,
      };
    }
  },
};
