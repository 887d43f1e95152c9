import { createChange, getChange, replaceEdits } from "../../api/operations/changes.ts";
import { countOf } from "../../engine/text/phrases.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { recordPush } from "../files/baseline.ts";
import { editsOfWorkspace, type Proposal, type ProposalOptions } from "../files/edits.ts";
import type { Workspace } from "../files/workspace.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine, printNote } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { HOW_TO_REDO, printBehind } from "../report/folder.ts";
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

function explainConflict(error: unknown): never {
  if (!(error instanceof CommandError)) throw error;
  const { problem } = error.details as { problem?: { code: string } };
  if (problem?.code !== "conflict") throw error;
  throw new CommandError(`${error.message} ${HOW_TO_REDO}`, 1, error.details);
}

/** The change request is open by now, so a folder that is read-only must not fail the push. */
function rememberPush({ home, edits }: Proposal): void {
  try {
    if (home !== undefined) recordPush(home, edits);
  } catch (error) {
    printNote(`The folder's baseline was not updated: ${(error as Error).message}`);
  }
}

async function runPush(target: string, options: PushOptions): Promise<void> {
  const { title, description, change: number } = options;
  if (number !== undefined && (title ?? description) !== undefined) {
    throw new CommandError(
      "--change replaces only the edits. Leave out --title and --description.",
    );
  }
  const client = connectToRegistry();
  const proposal = editsOfWorkspace(target, options);
  const { edits, prune, pushed, workspace } = proposal;
  const { notices, rejected } = workspace;
  printNotices(notices);
  printRejections(rejected);
  assertPushable(workspace, options);

  const saving =
    number === undefined
      ? client.call(createChange, { title, description, edits, prune, pushed })
      : client.call(replaceEdits, {
          number,
          revision: (await client.call(getChange, { number })).revision,
          edits,
          prune,
          pushed,
        });
  const { changeRequest, editCount, behind } = await saving.catch(explainConflict);
  if (changeRequest !== null) rememberPush(proposal);
  printBehind(behind);
  if (rejected.length > 0) exitWithFindings();

  if (options.json) return printJson({ changeRequest, ...(rejected.length > 0 && { rejected }) });
  if (changeRequest === null) return printLine("Nothing changed.");
  const page = client
    .urlOf(getChange, { number: changeRequest })
    .replace("/api/v1/changes/", "/changes/");
  printLine(`Change request ${changeRequest} holds ${countOf(editCount, "edit")}: ${page}`);
}
