import { Option } from "commander";
import type { Contract } from "../../engine/contract/types.ts";
import { exportTools } from "../../engine/export/export.ts";
import { EXPORT_TARGETS, type ExportedTool, type ExportTarget } from "../../engine/export/types.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { getOwn } from "../../engine/json/value.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { createToolFinder, toolsOf } from "../files/find-tool.ts";
import { readWorkspace, type Workspace } from "../files/workspace.ts";
import { writeJson } from "../files/write.ts";
import { printJson, printNote, styled } from "../output.ts";
import { printRejections } from "../report/import-notes.ts";

interface ExportCommandOptions extends CommonOptions {
  target: ExportTarget;
  strict?: boolean;
  prefix?: string;
  tool?: string[];
  toolset?: string;
  out?: string;
}

const MOST_LOSSES_SHOWN = 30;

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[path]", "a file or a folder of contracts", ".")
    .addOption(new Option("--target <target>", "the format").choices(EXPORT_TARGETS).default("mcp"))
    .option("--strict", "use the provider's strict mode, for each tool that can have it")
    .option("--prefix <prefix>", "put this before each tool's name")
    .option("--tool <names...>", "only these tools")
    .addOption(new Option("--toolset <name>", "only this toolset's tools").conflicts("tool"))
    .option("--out <file>", "write the tools here, and not to standard output")
    .action(runExport);
};

async function runExport(path: string, options: ExportCommandOptions): Promise<void> {
  const { target, strict, prefix, out } = options;
  const workspace = readWorkspace(path);
  const isWhole = options.tool === undefined && options.toolset === undefined;
  const rejected = isWhole ? workspace.rejected : [];
  if (rejected.length > 0) exitWithFindings();
  const { tools, exports } = exportTools(chosenContracts(workspace, options), target, {
    shared: workspace.shared,
    strict,
    prefix,
  });
  if (out !== undefined) writeJson(out, tools);
  else if (!options.json) printJson(tools);

  const { countTokens } = await import("../../engine/export/tokens.ts");
  const reports = exports.map(({ name, strict, losses, tool }) => ({
    name,
    strict,
    tokens: countTokens(tool),
    losses,
  }));
  const tokens = reports.reduce((sum, report) => sum + report.tokens, 0);
  if (options.json) return printJson({ target, tools, tokens, exports: reports, rejected });

  printRejections(rejected);
  printLosses(exports);
  const inStrictMode = strict
    ? `, ${exports.filter((each) => each.strict).length} in strict mode`
    : "";
  printNote(
    `${countOf(exports.length, "tool")} for ${target}${inStrictMode}: about ${countOf(tokens, "token")}.`,
  );
}

function chosenContracts(
  workspace: Workspace,
  { tool, toolset }: ExportCommandOptions,
): Contract[] {
  const find = createToolFinder(workspace);
  const contractNamed = (name: string): Contract => {
    const found = find(name);
    if (typeof found === "string") throw new CommandError(found);
    return found.contract;
  };
  if (tool) return [...new Set(tool.map(contractNamed))];
  if (toolset === undefined) return toolsOf(workspace).map(({ contract }) => contract);

  const members = getOwn(workspace.toolsets, toolset)?.tools;
  if (members === undefined) {
    const known = listOf(Object.keys(workspace.toolsets)) || "none";
    throw new CommandError(`No toolset is named ${toolset}. The toolsets here: ${known}.`);
  }
  return members.map(({ server, tool: name, as }) => ({
    ...contractNamed(`${server}/${name}`),
    name: as ?? name,
  }));
}

/** One line for each loss, or for each set of them that read alike. */
function printLosses(exports: ExportedTool[]): void {
  const losses = exports.flatMap(({ name, losses: own }) => own.map((loss) => ({ name, ...loss })));
  const groups = [...bucketsOf(losses, ({ message }) => message)];
  for (const [message, [first, ...others]] of groups.slice(0, MOST_LOSSES_SHOWN)) {
    const more = others.length > 0 ? ` and ${countOf(others.length, "other place")}` : "";
    printNote(styled("yellow", "loss "), `${first?.name} ${first?.pointer}${more}: ${message}`);
  }
  if (groups.length > MOST_LOSSES_SHOWN) {
    printNote(
      `…and ${countOf(groups.length - MOST_LOSSES_SHOWN, "more loss", "more losses")}; --json lists them all.`,
    );
  }
}
