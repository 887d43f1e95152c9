import { writeFile } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import manifest from "../../../package.json" with { type: "json" };
import type { Transaction } from "../../db/database.ts";
import { readRows } from "../../db/tables.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { FORMAT, FORMAT_VERSION, openScratchFile, TRANSACTION, tablesToBackUp } from "./format.ts";

const line = (value: object): string => `${JSON.stringify(value)}\n`;

async function* linesOfBackup(tx: Transaction): AsyncGenerator<string> {
  yield line({
    format: FORMAT,
    version: FORMAT_VERSION,
    writtenBy: manifest.version,
    createdAt: new Date(),
  });
  for (const table of await tablesToBackUp(tx)) {
    yield line({ table: table.name, columns: table.columns });
    for await (const rows of readRows(tx, table)) yield `[${rows.join()}]\n`;
  }
  yield line({ end: true });
}

/** Everything in the registry, as of one moment. */
export async function createBackup(
  registry: Registry,
  actor: Actor,
): Promise<{ bytes: number; stream: Readable }> {
  const { db } = registry;
  await db.transaction((tx) =>
    recordAudit(tx, actor, {
      action: "backup.created",
      subject: "registry",
      summary: "Made a backup",
    }),
  );
  const file = await openScratchFile(registry);
  try {
    await db.transaction(async (tx) => {
      await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`;
      await pipeline(linesOfBackup(tx), createGzip(), (chunks) => writeFile(file, chunks));
    }, TRANSACTION);
    return { bytes: (await file.stat()).size, stream: file.createReadStream({ start: 0 }) };
  } catch (error) {
    await file.close();
    throw error;
  }
}
