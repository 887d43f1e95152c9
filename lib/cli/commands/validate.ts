import { isatty } from "node:tty";
import { Option } from "commander";
import type { Contract } from "../../engine/contract/types.ts";
import {
  ERROR_CHANNELS,
  type ErrorChannel,
  invalidArguments,
  invalidResult,
  renderError,
} from "../../engine/explain/channels.ts";
import { JsonSyntaxError, parseJsonWithFaults } from "../../engine/json/parse.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { interpretContract } from "../../engine/validate/checks.ts";
import type { ValidationResult } from "../../engine/validate/types.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { createToolFinder, toolsOf } from "../files/find-tool.ts";
import { readText } from "../files/read.ts";
import { readWorkspace, type Workspace } from "../files/workspace.ts";
import { printJson, printLine, styled } from "../output.ts";

interface ValidateOptions extends CommonOptions {
  tool?: string;
  result?: boolean;
  channel?: ErrorChannel;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<contract>", "a file or a folder that defines the tool")
    .argument("[payload]", "a JSON file, the JSON itself, or - for standard input", "-")
    .option("--tool <name>", "the tool, when there are several")
    .option("--result", "check a result against the output schema, and not arguments")
    .addOption(
      new Option("--channel <channel>", "print the error as an agent would get it").choices(
        ERROR_CHANNELS,
      ),
    )
    .action(runValidate);
};

function runValidate(target: string, payload: string, options: ValidateOptions): void {
  const workspace = readWorkspace(target);
  const contract = chooseTool(workspace, target, options.tool);
  const checks = interpretContract(contract, workspace);
  const check = options.result ? checks.checkResult : checks.checkArguments;
  if (check === undefined) {
    throw new CommandError(
      `${contract.name} has no outputSchema, so its results cannot be checked.`,
    );
  }
  const { value, faults } = readPayload(payload);
  const outcome = check(value, faults);
  if (!outcome.valid) exitWithFindings();

  if (options.channel && !outcome.valid) {
    const toError = options.result ? invalidResult : invalidArguments;
    printJson(renderError(toError(contract.name, outcome.violations), options.channel));
  } else if (options.json || options.channel) {
    printJson(outcome);
  } else {
    printOutcome(outcome, `${options.result ? "result of" : "call to"} ${contract.name}`);
  }
}

function chooseTool(workspace: Workspace, target: string, name: string | undefined): Contract {
  const names = [
    ...toolsOf(workspace).map(({ contract }) => contract.name),
    ...workspace.rejected.map(({ tool }) => tool),
  ];
  if (name === undefined && names.length !== 1) {
    const choices =
      names.length === 0 ? "no tools" : `${listOf(names, "and", 10)}. Pick one with --tool`;
    throw new CommandError(`${target} defines ${choices}.`);
  }
  const found = createToolFinder(workspace)(name ?? names[0] ?? "");
  if (typeof found === "string") throw new CommandError(found);
  return found.contract;
}

function readPayload(source: string): ReturnType<typeof parseJsonWithFaults> {
  // Touching `process.stdin` would make a pipe non-blocking, and a slow writer would fail the read.
  if (source === "-" && isatty(0)) {
    throw new CommandError("Give a payload: a JSON file, the JSON itself, or pipe it in.");
  }
  const isInline = /^\s*[{["]/.test(source);
  try {
    return parseJsonWithFaults(isInline ? source : readText(source));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new CommandError(
      `${isInline || source === "-" ? "The payload" : source}: ${error.message}`,
    );
  }
}

function printOutcome({ valid, violations }: ValidationResult, subject: string): void {
  printLine(valid ? styled("green", "valid ") : styled("red", "invalid "), subject);
  for (const { code, message } of violations)
    printLine(`  ${message} `, styled("dim", `(${code})`));
}
