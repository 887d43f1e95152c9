import { realpathSync, statSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { BACKUP_MEDIA_TYPE, createBackup } from "../../api/operations/backup.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { printJson, printLine } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";

function defaultName(): string {
  return `toolcharter-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.jsonl.gz`;
}

/** The download is renamed to this, which must never replace a link, a pipe or a device. */
function targetOf(file: string): string {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (file === "-" || (existing && !existing.isFile())) {
    throw new CommandError(`A backup is written to a file, and ${file} is not one.`);
  }
  return existing ? realpathSync(file) : file;
}

async function backUp(file: string = defaultName(), { json }: CommonOptions): Promise<void> {
  const target = targetOf(file);
  const { body, headers, url } = await connectToRegistry().send(createBackup, {});
  if (!body || headers.get("content-type") !== BACKUP_MEDIA_TYPE) {
    throw new CommandError(`${url} did not answer with a backup.`);
  }

  // An earlier backup of the same name is replaced only by a whole one.
  const partial = `${target}.${process.pid}.partial`;
  try {
    const download = body as AsyncIterable<Uint8Array> & ReadableStream;
    await writeFile(partial, download, { flag: "wx", mode: 0o600, flush: true });
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    // This is how fetch reports a connection that ended early.
    const reason =
      error instanceof TypeError ? "the download broke off." : (error as Error).message;
    throw new CommandError(`The backup was not written to ${file}: ${reason}`);
  }

  const { size: bytes } = statSync(file);
  if (json) printJson({ file, bytes });
  else
    printLine(
      `Wrote ${file} (${Math.ceil(bytes / 1024)} KiB). It holds secrets, so keep it private.`,
    );
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[file]", "where to write it; by default a dated name in this folder")
    .action(backUp);
};
