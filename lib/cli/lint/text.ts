import { bucketsOf } from "../../engine/json/buckets.ts";
import { type FindingGroup, groupFindings } from "../../engine/lint/group.ts";
import { LINT_SEVERITIES } from "../../engine/lint/types.ts";
import { countOf, listOf, withCommas } from "../../engine/text/phrases.ts";
import { printLine, styled } from "../output.ts";
import type { LocatedFinding } from "./findings.ts";

const STYLES = { error: "red", warning: "yellow", info: "cyan" } as const;
const NOUNS = { error: "error", warning: "warning", info: "note" };
/** Past these, repeats are counted and not listed. Errors are always listed. */
const MESSAGES_PER_RULE = 12;
const PLACES_PER_MESSAGE = 3;

/** One line for each finding, the most severe first. Findings that say the same are grouped. */
export function printText(findings: LocatedFinding[], toolCount: number, showsAll: boolean): void {
  const byRule = bucketsOf(groupFindings(findings), ({ rule, severity }) => `${severity} ${rule}`);
  for (const groups of byRule.values()) {
    const { rule, severity } = groups[0] as FindingGroup;
    const isWhole = showsAll || severity === "error";
    const shown = isWhole ? groups : groups.slice(0, MESSAGES_PER_RULE);
    for (const group of shown) printGroup(group.findings, isWhole);
    const hidden = groups.slice(shown.length).flatMap((group) => group.findings).length;
    if (hidden > 0) printLine(styled("dim", `… and ${hidden} more of ${rule}; --all lists them`));
    printLine();
  }
  printSummary(findings, toolCount);
}

function placeOf({ file, line, column }: LocatedFinding): string {
  return `${file}:${line}:${column}`;
}

function printGroup([first, ...repeats]: LocatedFinding[], isWhole: boolean): void {
  if (!first) return;
  const { severity, rule, tool, server, aboutServer, message, fix } = first;
  const subject = aboutServer ? server : tool;
  printLine(
    `${placeOf(first)} `,
    styled(STYLES[severity], severity),
    styled("dim", ` ${rule} `),
    styled("bold", subject === "" ? "" : `${subject}: `),
    message.replaceAll("\n", " "),
  );
  if (fix) printLine(styled("dim", `  fix: ${fix.title}`));
  const shown = isWhole ? repeats : repeats.slice(0, PLACES_PER_MESSAGE);
  for (const repeat of shown)
    printLine(`  also ${placeOf(repeat)} `, repeat.aboutServer ? repeat.server : repeat.tool);
  const hidden = repeats.length - shown.length;
  if (hidden > 0) printLine(styled("dim", `  and in ${countOf(hidden, "more place")}`));
}

function printSummary(findings: LocatedFinding[], toolCount: number): void {
  const counts = LINT_SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length === 0 ? [] : countOf(length, NOUNS[severity]);
  });
  const fixable = findings.filter(({ fix }) => fix).length;
  const hint = fixable === 0 ? "" : ` --fix mends ${withCommas(fixable)}.`;
  printLine(`${listOf(counts) || "No findings"} in ${countOf(toolCount, "tool")}.${hint}`);
}
