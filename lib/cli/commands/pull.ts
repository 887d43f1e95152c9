import { getSnapshot } from "../../api/operations/workspace.ts";
import { countOf } from "../../engine/text/phrases.ts";
import { type CommonOptions, type ConfigureCommand, exitWithFindings } from "../command.ts";
import { pullInto } from "../files/pull.ts";
import { printJson, printLine } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { HOW_TO_REDO, namesOf } from "../report/folder.ts";

interface PullOptions extends CommonOptions {
  server?: string;
  force?: boolean;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[folder]", "the registry folder to write or bring up to date", ".")
    .option("--server <name>", "pull only this server, and the shared types")
    .option("--force", "replace what was edited in the folder")
    .action(runPull);
};

async function runPull(folder: string, options: PullOptions): Promise<void> {
  const snapshot = await connectToRegistry().call(getSnapshot, { server: options.server });
  const outcome = pullInto(folder, snapshot, options);
  const { written, deleted, kept, conflicts } = outcome;
  if (conflicts.length > 0) exitWithFindings();
  if (options.json) return printJson({ release: snapshot.release, ...outcome });

  const counts = `${countOf(written.length, "document")} written and ${deleted.length} deleted`;
  printLine(`Pulled release ${snapshot.release} into ${folder}: ${counts}.`);
  if (kept.length > 0) printLine(`Kept your edits to ${namesOf(kept)}.`);
  if (conflicts.length > 0) {
    printLine(`Both you and the registry changed ${namesOf(conflicts)}. Your version was kept.`);
    printLine(`Push to merge the two, or start again from what is published. ${HOW_TO_REDO}`);
  }
}
