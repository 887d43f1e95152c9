// A backup is gzipped JSON Lines: a header; for each table a line that names it, then lines that
// each hold an array of its rows; and an end line. Gzip's checksum finds any damage.
import { randomUUID } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import type { Transaction } from "../../db/database.ts";
import { Prisma } from "../../db/generated/client.ts";
import { listTables, type Table } from "../../db/tables.ts";
import type { Registry } from "../context.ts";

export const FORMAT = "toolcharter-backup";

/** Raise it when older rows need converting, and convert them in restore.ts. */
export const FORMAT_VERSION = 1;

/** Far longer than any registry that fits the stated limits takes. */
export const TRANSACTION = { timeoutMs: 3_600_000 };

export const header = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  writtenBy: z.string().max(50),
  createdAt: z.iso.datetime(),
});

export const marker = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()).min(1) }),
  z.object({ end: z.literal(true) }),
]);

/** Sign-ins, counters and claims belong to one running installation, as do the secrets behind them. */
const LEFT_OUT: string[] = [
  "Session",
  "Verification",
  "AttemptCount",
  "JobClaim",
  "Secret",
] satisfies Prisma.ModelName[];

/** The database may hold other programs' tables too. */
export async function tablesToBackUp(tx: Transaction): Promise<Table[]> {
  const tables = await listTables(tx);
  return tables.filter(
    ({ name }) => Object.hasOwn(Prisma.ModelName, name) && !LEFT_OUT.includes(name),
  );
}

/**
 * A backup passes through a file, so that a slow network never holds a transaction open. The file
 * has no name, so not even a killed process leaves its secrets behind. The caller closes it.
 */
export async function openScratchFile({ config }: Registry): Promise<FileHandle> {
  const name = path.join(config.dataDir, `backup-${randomUUID()}`);
  const file = await open(name, "wx+", 0o600);
  await rm(name);
  return file;
}
