import { getAtPointer } from "../../json/pointer.ts";
import { exampleTool } from "../example.ts";
import { mendedOf, problemsOf } from "../lowered.ts";
import type { LintRule } from "../rule.ts";
import { type LintedTool, whileLinted } from "../tool.ts";
import type { Fix } from "../types.ts";

const matching = (pattern: string) =>
  exampleTool("find_lot", "Finds a production lot.", { lot: { type: "string", pattern } });

/** These have rules of their own, or change the tool's identity. */
const REPORTED_ELSEWHERE = /^\/name$|\/(default|\$schema)$/;

export const nonstandardSpelling: LintRule = {
  id: "nonstandard-spelling",
  severity: "warning",
  summary: "Something is spelt in a way that JSON Schema 2020-12 or MCP does not know.",
  reason:
    "Python's regular expressions, the type \"str\", OpenAPI's `nullable` and null for an unset " +
    "field each have one plausible meaning. An import mends them, but a client that is sent " +
    "them ignores the keyword or drops the tool.",
  fix: "Makes the change that an import would.",
  bad: { contracts: [matching("^(?P<plant>[A-Z]{2})-\\d{4}$")] },
  good: { contracts: [matching("^(?<plant>[A-Z]{2})-\\d{4}$")] },

  *check(tool) {
    for (const { pointer, message } of mendedOf(tool).notices) {
      if (REPORTED_ELSEWHERE.test(pointer) || isOldDialectAt(tool, pointer)) continue;
      const fix = mendingAt(tool, pointer);
      yield {
        pointer,
        message: `Clients may misread this spelling. An import would mend it, and report: ${message}`,
        ...(pointer.endsWith("/definitions") && { severity: "info" }),
        ...(fix && { fix }),
      };
    }
  },
};

const convertedFieldsOf = whileLinted((tool: LintedTool): string[] =>
  mendedOf(tool)
    .notices.filter(({ pointer }) => /^\/\w+\/\$schema$/.test(pointer))
    .map(({ pointer }) => fieldOf(pointer)),
);

/** These keywords are right in the dialect that the schema declares. */
function isOldDialectAt(tool: LintedTool, pointer: string): boolean {
  const isOldKeyword = /\/(definitions|dependencies|items|exclusiveM\w+)$/.test(pointer);
  return isOldKeyword && convertedFieldsOf(tool).includes(fieldOf(pointer));
}

function fieldOf(pointer: string): string {
  return pointer.split("/", 2).join("/");
}

/** Mends may move keywords and the references to them, so the whole field is replaced. */
export function mendingAt(tool: LintedTool, pointer: string): Fix | undefined {
  if (problemsOf(tool).length > 0) return undefined;
  const field = fieldOf(pointer);
  const value = getAtPointer(mendedOf(tool).contract, field);
  const edit = value === undefined ? { pointer: field } : { pointer: field, value };
  return { title: `Write ${field.slice(1)} in standard form`, edits: [edit] };
}
