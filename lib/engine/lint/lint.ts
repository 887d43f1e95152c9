import type { Contract, SharedDefinitions } from "../contract/types.ts";
import { getOwn, isJsonObject } from "../json/value.ts";
import { sharedDefinitionsOf } from "../shared/references.ts";
import { LINT_RULES } from "./catalogue.ts";
import type { LintRule, LintScope, Report } from "./rule.ts";
import { invalidContract } from "./rules/invalid-contract.ts";
import { withSafeFix } from "./safe-fix.ts";
import { OutOfSteps, unfinishedSearchesOf } from "./search.ts";
import { bundledOf, checkThroughTypes } from "./shared-types.ts";
import { suppressionsOf } from "./suppressions.ts";
import { LintedTool } from "./tool.ts";
import type { Finding, LintOptions } from "./types.ts";

const NO_TYPES: SharedDefinitions = {};
const RULE_IDS = LINT_RULES.map(({ id }) => id);
const knownSiblings = new WeakMap<object, LintedTool>();

/** Lints the tools of one server or toolset. It takes malformed ones too, and never throws. */
export function lintContracts(contracts: readonly Contract[], options?: LintOptions): Finding[] {
  return lintEach(contracts, options).flat();
}

/** The same findings, as one list for each contract, since names may repeat or be missing. */
export function lintEach(contracts: readonly Contract[], options: LintOptions = {}): Finding[][] {
  const shared = isJsonObject(options.shared) ? sharedDefinitionsOf(options) : NO_TYPES;
  const linted = contracts.map((contract) => new LintedTool(contract, shared));
  const names = new Set(linted.map((tool) => tool.name));
  const siblings = (options.siblings ?? [])
    .filter((contract) => isJsonObject(contract) && !names.has(contract.name))
    .map((contract) => siblingFor(contract, shared));
  const context = { shared: { $defs: shared }, server: options.server ?? undefined };
  const tools = [...linted, ...siblings];
  const byName = new Map(tools.toReversed().map((tool) => [tool.name, tool]));
  const scope = { linted, tools, byName, context, ruleIds: RULE_IDS };

  return linted.map((tool) => {
    const findings: Finding[] = [];
    const isSuppressed = suppressionsOf(tool);
    for (const rule of LINT_RULES) {
      const chosen = getOwn(options.severities, rule.id);
      if (chosen === "off" || (tool.sizeProblem && rule !== invalidContract)) continue;
      for (const { severity, ...report } of reportsOf(rule, tool, scope)) {
        if (isSuppressed(rule.id, report.pointer)) continue;
        const level = chosen ?? severity ?? rule.severity;
        findings.push({ rule: rule.id, severity: level, tool: tool.name, ...report });
      }
    }
    tool.notes.clear();
    return findings;
  });
}

function siblingFor(contract: Contract, shared: SharedDefinitions): LintedTool {
  const known = knownSiblings.get(contract);
  if (known?.shared === shared) return known;
  const tool = new LintedTool(contract, shared);
  knownSiblings.set(contract, tool);
  return tool;
}

/** A rule that fails says so: silence would read as a pass. */
function reportsOf(rule: LintRule, tool: LintedTool, scope: LintScope): Report[] {
  const reports: Report[] = [];
  try {
    const read = rule.readsSharedTypes ? bundledOf(tool).bundled : tool;
    const unfinished = unfinishedSearchesOf(read);
    const found = read === tool ? rule.check(tool, scope) : checkThroughTypes(rule, tool, scope);
    for (const report of found) reports.push(withSafeFix(report, rule, tool, scope));
    if (unfinishedSearchesOf(read) > unfinished) throw new OutOfSteps();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const message = `This rule could not check all of the tool: ${cause}`;
    reports.push({ pointer: "", subject: "unchecked", severity: "warning", message });
  }
  return reports;
}
