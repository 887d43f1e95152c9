import { Option } from "commander";
import type { OutputOf } from "../../api/operations/define.ts";
import { checkEdits } from "../../api/operations/workspace.ts";
import { describeSubject, type Subject } from "../../engine/contract/subject.ts";
import { countOf } from "../../engine/text/phrases.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { editsOfWorkspace, type ProposalOptions } from "../files/edits.ts";
import { printJson, printLine, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { printBlockers, printItems } from "../report/change-request.ts";
import { printSectionsAsMarkdown, sentenceAsMarkdown } from "../report/diff-sections.ts";
import { printBehind } from "../report/folder.ts";
import { printRejections } from "../report/import-notes.ts";

interface CheckOptions extends CommonOptions, ProposalOptions {
  format: "text" | "markdown";
}

type Outcome = OutputOf<typeof checkEdits>;

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[path]", "a registry folder, a server's folder or a file", ".")
    .option("--server <name>", "the server to compare with; by default the file's or folder's name")
    .option("--prune", "count what is published and is not in the path as deleted")
    .addOption(
      new Option("--format <format>", "how to print it")
        .choices(["text", "markdown"])
        .default("text"),
    )
    .action(runCheck);
};

async function runCheck(target: string, options: CheckOptions): Promise<void> {
  const client = connectToRegistry();
  const { edits, prune, pushed, workspace } = editsOfWorkspace(target, options);
  const { rejected } = workspace;
  if (rejected.length > 0) {
    printRejections(rejected);
    throw new CommandError(`${countOf(rejected.length, "definition")} cannot be used.`, 1, {
      rejected,
    });
  }
  const outcome = await client.call(checkEdits, { edits, prune, pushed });
  printBehind(outcome.behind);
  if (!outcome.passed) exitWithFindings();
  if (options.json) printJson(outcome);
  else if (options.format === "markdown") printMarkdown(outcome);
  else printText(outcome);
}

function conclusionOf({ passed, changeRequest }: Outcome): string {
  if (changeRequest === null)
    return passed ? "Passed: it would change nothing in the registry." : "Not passed.";
  return passed
    ? `Passed: change request ${changeRequest} holds exactly this change, and is approved.`
    : `Not passed: change request ${changeRequest} holds this change, but cannot be published yet.`;
}

function printText(outcome: Outcome): void {
  printItems(outcome.items);
  for (const { name, status, summary } of outcome.items.length > 0 ? outcome.checkResults : []) {
    printLine(styled(status === "passed" ? "dim" : "yellow", `${name}: ${summary}`));
  }
  printLine(styled(outcome.passed ? "green" : "red", conclusionOf(outcome)));
  printBlockers(outcome.blockers);
}

function printMarkdown(outcome: Outcome): void {
  const titleOf = (subject: Subject): string =>
    subject.kind === "server" ? `server ${subject.name}` : describeSubject(subject);
  printSectionsAsMarkdown(outcome.items.map((item) => ({ ...item, title: titleOf(item) })));
  printLine();
  printLine(`**${conclusionOf(outcome)}**`);
  printLine();
  for (const { message } of outcome.blockers) printLine(`- ${sentenceAsMarkdown(message)}`);
}
