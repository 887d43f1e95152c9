import { pipeline } from "node:stream/promises";
import { Option } from "commander";
import {
  AUDIT_FORMATS,
  type AuditFilter,
  exportAudit,
  searchAudit,
} from "../../api/operations/audit.ts";
import type { CommonOptions, ConfigureCommand } from "../command.ts";
import { printJson, printLine, printNote, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";

interface AuditOptions extends CommonOptions, AuditFilter {
  limit: string;
  export?: (typeof AUDIT_FORMATS)[number];
}

async function audit(
  words: string[],
  { json, limit, export: format, ...given }: AuditOptions,
): Promise<void> {
  const registry = connectToRegistry();
  const filter = { ...given, query: words.join(" ") };
  if (format) {
    // The registry has already made invisible characters visible.
    const { body } = await registry.send(exportAudit, { ...filter, format });
    const download = body as AsyncIterable<Uint8Array> & ReadableStream;
    return pipeline(download, process.stdout).catch((error) => {
      // A reader such as `head` has had enough.
      if (error.code !== "EPIPE") throw error;
    });
  }

  const page = await registry.call(searchAudit, { ...filter, limit: Number(limit) });
  if (json) return printJson(page);
  for (const { at, action, actor, summary } of page.events) {
    printLine(
      styled("dim", `${at.slice(0, 19)}Z  `),
      styled("cyan", action),
      `  ${summary}`,
      styled("dim", `  ${actor?.email ?? "the registry"}`),
    );
  }
  if (page.events.length === 0) printNote("No event matches.");
  if (page.nextCursor)
    printNote("There are older events. Raise --limit, or take them all with --export.");
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[words...]", "words that must all appear in the event")
    .option("--action <action>", 'an action, or a family such as "release"')
    .option("--actor <email>", "only what this member did")
    .option("--subject <subject>", 'such as "change:12"')
    .option("--from <time>", "an ISO 8601 time, or a day in UTC")
    .option("--to <time>", "the same; a day is included")
    .option("--limit <count>", "how many of the newest to show, up to 1000", "50")
    .addOption(
      new Option("--export <format>", "write every match to standard output").choices(
        AUDIT_FORMATS,
      ),
    )
    .action(audit);
};
