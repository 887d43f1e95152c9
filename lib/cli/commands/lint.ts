import { InvalidArgumentError, Option } from "commander";
import { LINT_RULES, onlyRules } from "../../engine/lint/catalogue.ts";
import { LINT_SEVERITIES, type LintSeverity, type Severities } from "../../engine/lint/types.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import { closestName } from "../../engine/text/suggest.ts";
import { type CommonOptions, type ConfigureCommand, exitWithFindings } from "../command.ts";
import { findingsIn, type LocatedFinding } from "../lint/findings.ts";
import type { FixReport } from "../lint/fix-files.ts";
import { toAnnotation, toSarif } from "../lint/machine-formats.ts";
import { readSources } from "../lint/servers.ts";
import { printText } from "../lint/text.ts";
import { printJson, printLine, printNote, styled } from "../output.ts";

interface LintCommandOptions extends CommonOptions {
  fix?: boolean;
  format: "text" | "json" | "sarif" | "github";
  rule?: Severities;
  only?: string[];
  failOn: LintSeverity;
  all?: boolean;
}

const LEVELS = [...LINT_SEVERITIES, "off"] as const;

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[paths...]", 'files or folders of contracts, or "-" for standard input', ["."])
    .option("--fix", "make the offered fixes in place, then report what is left")
    .addOption(
      new Option("--format <format>", "how to print the findings")
        .choices(["text", "json", "sarif", "github"])
        .default("text"),
    )
    .option(
      "--rule <id=severity>",
      `set a rule to ${listOf(LEVELS, "or")}; repeatable`,
      addSeverity,
    )
    .option("--only <ids>", "run only these rules, separated by commas", addRules)
    .addOption(
      new Option("--fail-on <severity>", "the mildest finding that gives exit code 1")
        .choices(LINT_SEVERITIES)
        .default("warning"),
    )
    .option("--all", "list every repeat of a finding")
    .action(lint);
};

function knownRule(id: string): string {
  const ids = LINT_RULES.map((rule) => rule.id);
  if (ids.includes(id)) return id;
  const closest = closestName(id, ids);
  throw new InvalidArgumentError(
    `There is no rule "${id}".${closest ? ` Did you mean ${closest}?` : ""}`,
  );
}

function addRules(ids: string, earlier: string[] = []): string[] {
  return [...earlier, ...ids.split(",").map((id) => knownRule(id.trim()))];
}

function addSeverity(setting: string, earlier: Severities = {}): Severities {
  const [id = "", written] = setting.split("=");
  const level = LEVELS.find((name) => name === written);
  if (!level) throw new InvalidArgumentError(`Write the rule, "=", and ${listOf(LEVELS, "or")}.`);
  return { ...earlier, [knownRule(id)]: level };
}

async function lint(paths: string[], options: LintCommandOptions): Promise<void> {
  const severities = { ...options.rule, ...(options.only && onlyRules(options.only)) };
  const fixes = options.fix ? await fix(paths, severities) : undefined;
  const sources = paths.map(readSources);
  const findings = sources.flatMap((source) => findingsIn(source, severities));
  const files = sources.flatMap(({ servers }) => servers.flatMap((server) => server.files));
  const toolCount = files.reduce((sum, file) => sum + file.tools.length, 0);

  const format = options.json ? "json" : options.format;
  if (format === "json") printJson({ tools: toolCount, findings, ...(fixes && summaryOf(fixes)) });
  else if (format === "sarif") printJson(toSarif(findings));
  else if (format === "github") for (const finding of findings) printLine(toAnnotation(finding));
  else printText(findings, toolCount, options.all === true);

  const fails = ({ severity }: LocatedFinding): boolean =>
    LINT_SEVERITIES.indexOf(severity) <= LINT_SEVERITIES.indexOf(options.failOn);
  if (findings.some(fails)) exitWithFindings();
}

async function fix(paths: string[], severities: Severities): Promise<FixReport> {
  const { fixFiles } = await import("../lint/fix-files.ts");
  const report: FixReport = { fixed: [], written: new Set(), skipped: new Map() };
  for (const target of paths) fixFiles(target, severities, report);

  for (const [subject, reason] of report.skipped) {
    printNote(styled("yellow", "not fixed "), `${subject}: ${reason}.`);
  }
  for (const { tool, fix: made } of report.fixed.filter(({ fix }) => fix?.newContracts)) {
    printNote(
      styled("yellow", "split "),
      `${tool}: ${made?.title}. The server must offer these now.`,
    );
  }
  printNote(
    `Made ${countOf(report.fixed.length, "fix", "fixes")} in ${countOf(report.written.size, "file")}.`,
  );
  return report;
}

function summaryOf({ fixed, written }: FixReport): object {
  return {
    fixed: fixed.map(({ rule, tool, pointer, fix }) => ({
      rule,
      tool,
      pointer,
      title: fix?.title,
    })),
    written: [...written],
  };
}
