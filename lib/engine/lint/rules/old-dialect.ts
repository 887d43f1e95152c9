import { dialectOf } from "../../import/dialects.ts";
import { isJsonObject } from "../../json/value.ts";
import { exampleTool, objectOf } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { mendingAt } from "./nonstandard-spelling.ts";

const current = exampleTool("count_pallets", "Counts pallets.");

export const oldDialect: LintRule = {
  id: "old-dialect",
  severity: "info",
  summary: "A schema declares a dialect older than 2020-12.",
  reason: "Clients must support only 2020-12, and some fail every call to such a tool.",
  fix: "Converts the schema, with the same meaning.",
  bad: {
    contracts: [
      {
        ...current,
        inputSchema: objectOf({}, { $schema: "http://json-schema.org/draft-07/schema#" }),
      },
    ],
  },
  good: { contracts: [current] },

  *check(tool) {
    for (const document of [tool.input, tool.output]) {
      if (!isJsonObject(document?.root)) continue;
      const dialect = dialectOf(document.root.$schema);
      if (dialect === undefined || dialect === "2020-12") continue;
      const pointer = `${document.pointer}/$schema`;
      const fix = mendingAt(tool, pointer);
      yield {
        pointer,
        message: `The schema declares ${dialect}, and clients need to support only 2020-12.`,
        ...(fix && { fix }),
      };
    }
  },
};
