import { openAsBlob, statSync } from "node:fs";
import { Option } from "commander";
import { getSignInOptions } from "../../api/operations/access.ts";
import { BACKUP_MEDIA_TYPE, restoreBackup, setUpFromBackup } from "../../api/operations/backup.ts";
import { countOf } from "../../engine/text/phrases.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { printJson, printLine } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";

async function restore(
  file: string,
  { code, json }: CommonOptions & { code?: string },
): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new CommandError(`There is no file ${file}.`);
  const upload = { body: await openAsBlob(file, { type: BACKUP_MEDIA_TYPE }) };
  const registry = connectToRegistry();
  const { setupNeeded } = await registry.call(getSignInOptions, {});
  if (setupNeeded && !code) {
    throw new CommandError(
      "Give --code, with the code in the setup link that the new registry printed.",
    );
  }

  const restored = await (setupNeeded && code
    ? registry.call(setUpFromBackup, { code }, upload)
    : registry.call(restoreBackup, {}, upload));
  if (json) return printJson(restored);
  const { createdAt, members, releases } = restored;
  printLine(
    `Restored ${countOf(releases, "release")} and ${countOf(members, "member")}, as of ${createdAt}.`,
  );
  printLine("The backup's passwords and tokens work here now.");
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<file>", "a file that `toolcharter backup` wrote")
    .addOption(
      new Option("--code <code>", "the setup code of a registry that has no admin yet").env(
        "TOOLCHARTER_SETUP_CODE",
      ),
    )
    .action(restore);
};
