import { listOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import { reportBlob, reportPassThrough } from "../modes/blob.ts";
import { reportFlags } from "../modes/flags.ts";
import { MIXED, mixesReadsWithWrites, type Selector, selectorOf } from "../modes/selector.ts";
import { split } from "../modes/split.ts";
import { reportWording } from "../modes/wording.ts";
import type { LintRule, LintScope, Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";

const user = { user_id: { type: "string" } };

export const godTool: LintRule = {
  id: "god-tool",
  severity: "warning",
  summary: "One tool does several jobs, behind a mode flag or a free-form blob.",
  reason:
    "Its schema cannot say which fields go with which job, and its annotations, scopes and " +
    "confirmation must suit the most dangerous one. A choice that is only a filter, a manner " +
    "(append or replace) or one decision (approve or reject) is not reported.",
  fix:
    "Splits a tool whose operations are listed into one contract for each, with its own " +
    "parameters, examples and hints. The server must then offer the new tools.",
  verifiesFix: true,
  readsSharedTypes: true,
  bad: {
    contracts: [
      exampleTool("manage_user", "Manages a user.", {
        action: { enum: ["get", "delete"] },
        ...user,
      }),
    ],
  },
  good: {
    contracts: [
      exampleTool("get_user", "Reads a user.", user),
      exampleTool("delete_user", "Deletes a user.", user),
    ],
  },

  *check(tool, scope) {
    const selector = selectorOf(tool);
    const report = selector
      ? reportSelector(selector, tool, scope)
      : (reportBlob(tool) ?? reportPassThrough(tool) ?? reportFlags(tool) ?? reportWording(tool));
    if (report) yield report;
  },
};

function reportSelector(selector: Selector, tool: LintedTool, scope: LintScope): Report {
  const { parameter, operations, effects } = selector;
  const choice =
    operations.length === 0
      ? "names the operation in free text"
      : `chooses among ${operations.length} operations (${listOf(operations, "and", 4)})`;
  const mixing = mixesReadsWithWrites(effects) ? `, and ${MIXED}` : "";
  const fix = split(tool, selector, scope);
  return {
    pointer: parameter.place.pointer,
    message: `"${parameter.name}" ${choice}${mixing}. Make each a tool of its own.`,
    ...(fix && { fix }),
  };
}
