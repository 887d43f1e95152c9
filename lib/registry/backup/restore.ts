import { type FileHandle, writeFile } from "node:fs/promises";
import type { Readable } from "node:stream";
import type { RestoredBackup } from "../../api/operations/backup.ts";
import type { Transaction } from "../../db/database.ts";
import { announce, RESYNC } from "../../db/events.ts";
import { databaseFailureOf } from "../../db/failures.ts";
import { advanceCounters, hasRows, insertRows, type Table } from "../../db/tables.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import { lockMembers } from "../access/members.ts";
import { assertSetupNeeded } from "../access/setup.ts";
import { type AuditActor, recordAudit } from "../audit/record.ts";
import type { Registry } from "../context.ts";
import { conflict } from "../errors.ts";
import { SETTINGS_ROW } from "../settings/settings.ts";
import { openScratchFile, TRANSACTION, tablesToBackUp } from "./format.ts";
import { DAMAGED, type RowBatch, readBackup, unreadable } from "./read.ts";

/** All that creating the first admin writes. */
const FILLED_BY_SETUP = ["Settings", "Member", "Account", "Token", "AuditEvent"];

async function assertEmpty(tx: Transaction, actor: AuditActor): Promise<void> {
  // The setup code stops being a credential the moment that there is an admin.
  if (actor === "system") await assertSetupNeeded(tx);
  let hasData = (await tx.member.count()) > 1;
  for (const table of await tablesToBackUp(tx)) {
    hasData ||= !FILLED_BY_SETUP.includes(table.name) && (await hasRows(tx, table));
  }
  if (hasData) {
    throw conflict(
      "registry-has-data",
      "This registry already has data. Restore into one with a new data folder or database.",
    );
  }
}

async function insertBatch(tx: Transaction, tables: Table[], batch: RowBatch): Promise<void> {
  const table = tables.find(({ name }) => name === batch.name);
  if (!table || batch.columns.some((column) => !table.columns.includes(column))) {
    throw unreadable(
      `The backup holds data in ${excerptOf(batch.name)} that only a newer release of Toolcharter can keep.`,
    );
  }
  await insertRows(tx, batch, batch.rows).catch((error) => {
    const failure = databaseFailureOf(error);
    if (failure === "conflict")
      throw unreadable("This registry already holds rows of that backup.");
    throw failure === "unavailable" || failure === "disk" ? error : DAMAGED;
  });
}

async function load(tx: Transaction, actor: AuditActor, file: FileHandle): Promise<RestoredBackup> {
  await lockMembers(tx);
  await assertEmpty(tx, actor);
  await tx.member.deleteMany();
  await tx.settings.deleteMany();

  const tables = await tablesToBackUp(tx);
  const { createdAt, writtenBy } = await readBackup(file, (batch) =>
    insertBatch(tx, tables, batch),
  );
  for (const table of tables) await advanceCounters(tx, table);

  const settings = await tx.settings.findUnique({ where: SETTINGS_ROW });
  if (!settings) throw DAMAGED;
  // Gateways may have seen releases made after the backup. A new epoch lets them go back.
  const epoch = Math.max(Date.now(), Number(settings.epoch) + 1);
  await tx.settings.update({ where: SETTINGS_ROW, data: { epoch } });
  await recordAudit(tx, actor, {
    action: "backup.restored",
    subject: "registry",
    summary: `Restored the backup made at ${createdAt}`,
    details: { createdAt, writtenBy, epoch },
  });
  announce(tx, RESYNC, null);
  await tx.$executeRaw`ANALYZE`;
  return {
    createdAt,
    epoch,
    members: await tx.member.count({ where: { removedAt: null } }),
    releases: await tx.release.count(),
  };
}

/** All or nothing. The backup's members take the place of a first admin, if there is one. */
export async function restoreBackup(
  registry: Registry,
  actor: AuditActor,
  upload: Readable,
): Promise<RestoredBackup> {
  await registry.db.transaction((tx) => assertEmpty(tx, actor));
  const file = await openScratchFile(registry);
  try {
    await writeFile(file, upload);
    return await registry.db.transaction((tx) => load(tx, actor, file), TRANSACTION);
  } finally {
    await file.close();
  }
}
