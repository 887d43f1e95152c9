import { existsSync } from "node:fs";
import type { Command } from "commander";
import { embeddedFolderOf } from "../../db/embedded.ts";
import { activeMembers } from "../../registry/access/members.ts";
import { allowSoloPublishing, resetPassword } from "../../registry/access/recovery.ts";
import { readConfig } from "../../registry/config.ts";
import type { Registry } from "../../registry/context.ts";
import { Refusal } from "../../registry/errors.ts";
import { createLog } from "../../registry/log.ts";
import { openRegistry } from "../../registry/open.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { printJson, printLine, styled } from "../output.ts";

const NOTE = `
These open the database that TOOLCHARTER_DATA_DIR or DATABASE_URL names, and need no token.
With the embedded database, stop the registry first.`;

async function withRegistry<Result>(
  work: (registry: Registry) => Promise<Result>,
): Promise<Result> {
  const config = readConfig(process.env);
  if (!config.databaseUrl && !existsSync(embeddedFolderOf(config.dataDir))) {
    throw new CommandError(
      `There is no registry in ${config.dataDir}. Set TOOLCHARTER_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  // No link is made here, so no address is needed.
  const registry = await openRegistry({ ...config, publicUrl: "" }, createLog("error"));
  try {
    return await work(registry);
  } catch (error) {
    throw error instanceof Refusal ? new CommandError(error.message, 1) : error;
  } finally {
    await registry.close();
  }
}

export const configure: ConfigureCommand = (admin: Command) => {
  const wantsJson = (): boolean => admin.opts<CommonOptions>().json === true;
  admin.addHelpText("afterAll", NOTE);

  admin
    .command("members")
    .description("List members and their roles")
    .action(async () => {
      const members = await withRegistry(({ db }) => activeMembers(db.client));
      if (wantsJson()) return printJson({ members });
      for (const { email, role } of members) printLine(`${role.padEnd(10)}${email}`);
    });

  admin
    .command("reset-password")
    .description("Give a member a new random password, and end their sign-ins")
    .argument("<email>")
    .action(async (email: string) => {
      const password = await withRegistry((registry) => resetPassword(registry, email));
      if (wantsJson()) printJson({ email, password });
      else printLine(`The new password of ${email} is `, styled("bold", password));
    });

  admin
    .command("allow-solo-publishing")
    .description(
      "Let an admin publish without approval, until another member who may approve joins",
    )
    .argument("<email>")
    .requiredOption("--reason <text>", "recorded in the audit log")
    .action(async (email: string, { reason }: { reason: string }) => {
      if (reason.trim() === "") throw new CommandError("Give a reason.");
      await withRegistry((registry) => allowSoloPublishing(registry, email, reason));
      if (wantsJson()) printJson({ email, mayPublishAlone: true });
      else printLine(`${email} may publish alone. The audit log says so.`);
    });
};
