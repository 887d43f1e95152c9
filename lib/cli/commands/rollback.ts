import { Option } from "commander";
import { previewRollback, rollBack } from "../../api/operations/releases.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { connectToRegistry } from "../registry-client.ts";
import { previewThenRelease } from "../report/release.ts";

interface RollbackOptions extends CommonOptions {
  env?: string;
  to?: number;
  undo?: number;
  reason?: string;
  dryRun?: boolean;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[name]", "the server or toolset to roll back")
    .option("--env <name>", "its environment; by default production")
    .option("--to <release>", "the release to serve again; by default the previous", parseNumber)
    .addOption(
      new Option("--undo <release>", "in place of a name: take back all that this release changed")
        .argParser(parseNumber)
        .conflicts(["env", "to"]),
    )
    .option("--reason <text>", "why; it is recorded, and the owners are told")
    .option("--dry-run", "show the difference, and change nothing")
    .action(runRollback);
};

async function runRollback(name: string | undefined, options: RollbackOptions): Promise<void> {
  const { env: environment, to, undo, reason = "", dryRun } = options;
  if ((name === undefined) === (undo === undefined)) {
    throw new CommandError("Name a server or toolset, or else pass --undo with a release.");
  }
  if (!dryRun && reason.trim() === "") throw new CommandError("Say why, with --reason.");

  const client = connectToRegistry();
  const target = { name, environment, to, undo };
  const preview = await client.call(previewRollback, target);
  await previewThenRelease(preview, options, (stamp) =>
    client.call(rollBack, { ...target, reason, stamp }),
  );
}
