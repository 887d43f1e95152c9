import { createChange, getChange, replaceEdits } from "../../api/operations/changes.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { editsOfWorkspace, type ProposalOptions } from "../files/edits.ts";
import type { Workspace } from "../files/workspace.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine, printNote } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { printNotices, printRejections } from "../report/import-notes.ts";

interface PushOptions extends CommonOptions, ProposalOptions {
  title?: string;
  description?: string;
  change?: number;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<path>", 'a file of tools, "-", a server\'s folder or a registry folder')
    .option("--server <name>", "the server to push to; by default the file's or folder's name")
    .option("--prune", "also delete what is published and is not in the path")
    .option("--title <text>", "the change request's title")
    .option("--description <text>", "why the change is made")
    .option("--change <number>", "replace the edits of this change request", parseNumber)
    .action(runPush);
};

/** One odd tool need not hold back a server's whole list. A folder is one change, so it does. */
function assertPushable({ kind, servers, rejected }: Workspace, { prune }: PushOptions): void {
  const hasOthers = servers.some(({ tools }) => tools.length > 0);
  if (rejected.length === 0 || (kind === "file" && hasOthers && !prune)) return;
  const message = `Nothing was pushed, since ${countOf(rejected.length, "definition")} cannot be used.`;
  throw new CommandError(message, 1, { rejected });
}

async function runPush(target: string, options: PushOptions): Promise<void> {
  const { title, description, change: number } = options;
  if (number !== undefined && (title ?? description) !== undefined) {
    throw new CommandError(
      "--change replaces only the edits. Leave out --title and --description.",
    );
  }
  const client = connectToRegistry();
  const { edits, prune, workspace } = editsOfWorkspace(target, options);
  const { notices, rejected } = workspace;
  printNotices(notices);
  printRejections(rejected);
  assertPushable(workspace, options);

  const { changeRequest, editCount, behind } =
    number === undefined
      ? await client.call(createChange, { title, description, edits, prune })
      : await client.call(replaceEdits, {
          number,
          revision: (await client.call(getChange, { number })).revision,
          edits,
          prune,
        });
  if (behind.length > 0) {
    const names = listOf(behind.map((key) => describeSubject(subjectOfKey(key))));
    printNote(
      `The registry has newer versions of ${names}, which were left as they are. Pull to get them.`,
    );
  }
  if (rejected.length > 0) exitWithFindings();

  if (options.json) return printJson({ changeRequest, ...(rejected.length > 0 && { rejected }) });
  if (changeRequest === null) return printLine("Nothing changed.");
  const page = client
    .urlOf(getChange, { number: changeRequest })
    .replace("/api/v1/changes/", "/changes/");
  printLine(`Change request ${changeRequest} holds ${countOf(editCount, "edit")}: ${page}`);
}
