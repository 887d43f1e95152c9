import { Option } from "commander";
import {
  EXPORT_TARGETS,
  type ExportedTools,
  type ExportTarget,
} from "../../engine/export/types.ts";
import { remembered } from "../../engine/schema/remember.ts";
import { countOf, withCommas } from "../../engine/text/phrases.ts";
import { interpretContract } from "../../engine/validate/checks.ts";
import { judge, runExamples } from "../../engine/validate/examples.ts";
import type { RecordedCall } from "../../engine/validate/recorded-calls.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { readCallLog } from "../files/call-log.ts";
import { createToolFinder, type FoundTool, toolsOf } from "../files/find-tool.ts";
import { readWorkspace, type Workspace } from "../files/workspace.ts";
import { printJsonWithList, printLine, styled } from "../output.ts";
import { printRejections } from "../report/import-notes.ts";
import { printReplay, type Replayed } from "../report/replay.ts";

interface TestOptions extends CommonOptions {
  calls?: string[];
  target?: ExportTarget;
  strict?: boolean;
}

type Replay = (call: RecordedCall) => Pick<Replayed, "tool" | "message" | "violations">;

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[path]", "a file or a folder of contracts", ".")
    .option("--calls <files...>", "JSON Lines of recorded model calls, or - for standard input")
    .addOption(
      new Option("--target <target>", "the export that the recorded model was given").choices(
        EXPORT_TARGETS,
      ),
    )
    .option("--strict", "that export was in strict mode")
    .action(runTests);
};

async function runTests(target: string, options: TestOptions): Promise<void> {
  const workspace = readWorkspace(target);
  const { rejected } = workspace;
  const examples = toolsOf(workspace).flatMap(({ server, contract }) =>
    runExamples(contract, workspace).map((outcome) => ({
      server,
      tool: contract.name,
      ...outcome,
    })),
  );
  const replay = replayerOf(workspace, await restorerOf(workspace, options));
  const calls = (options.calls ?? []).flatMap((file) => replayFile(file, replay));
  const passed =
    rejected.length === 0 && [...examples, ...calls].every((outcome) => outcome.passed);
  if (!passed) exitWithFindings();
  if (options.json) return printJsonWithList({ passed, examples, rejected }, "calls", calls);

  printRejections(rejected);
  for (const { server, tool, name, message } of examples.filter((outcome) => !outcome.passed)) {
    printLine(
      styled("red", "fail "),
      `${workspace.kind === "file" ? "" : `${server}/`}${tool}, "${name}": ${message}`,
    );
  }
  printReplay(calls);
  if (examples.length > 0) printTally(examples, "example");
  if (calls.length > 0) printTally(calls, "recorded call");
  if (examples.length + calls.length === 0)
    printLine("No contract here has examples, so nothing was run.");
}

function printTally(outcomes: { passed: boolean }[], noun: string): void {
  const count = outcomes.filter(({ passed }) => passed).length;
  const style = count === outcomes.length ? "green" : "red";
  printLine(styled(style, `${withCommas(count)} of ${countOf(outcomes.length, noun)} passed.`));
}

async function restorerOf(
  workspace: Workspace,
  { target, strict }: TestOptions,
): Promise<ExportedTools["restore"] | undefined> {
  if (target === undefined && strict) throw new CommandError("--strict needs --target.");
  if (target === undefined) return undefined;
  const { exportTools } = await import("../../engine/export/export.ts");
  const contracts = toolsOf(workspace).map(({ contract }) => contract);
  return exportTools(contracts, target, { shared: workspace.shared, strict }).restore;
}

function replayerOf(workspace: Workspace, restore: ExportedTools["restore"] | undefined): Replay {
  const find = createToolFinder(workspace);
  const checksOf = remembered(({ contract }: FoundTool) => interpretContract(contract, workspace));
  return (recorded) => {
    const restored = restore?.(recorded.tool, recorded.arguments);
    const { name: tool, arguments: given } = restored ?? {
      name: recorded.tool,
      arguments: recorded.arguments,
    };
    // One file's server has no name of its own to compare with.
    const found = find(
      recorded.server && workspace.kind === "registry" ? `${recorded.server}/${tool}` : tool,
    );
    if (typeof found === "string") return { tool, message: found, violations: [] };
    if (recorded.unreadable) return { tool, message: recorded.unreadable, violations: [] };
    return { tool, ...judge({ ...recorded, arguments: given }, checksOf(found), recorded.faults) };
  };
}

function replayFile(file: string, replay: Replay): Replayed[] {
  return Array.from(readCallLog(file), ({ line, call, problem }) => {
    const outcome = call ? replay(call) : { message: problem, violations: [] };
    return { file, line, passed: outcome.message === undefined, ...outcome };
  });
}
