import { mkdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { databaseForTest } from "../api/testing/process.ts";
import { createLog } from "../registry/log.ts";
import { temporaryFolder } from "../testing/cli.ts";
import { openDatabase } from "./database.ts";
import { openEmbedded } from "./embedded.ts";
import { FolderInUseError, lockFolder } from "./folder-lock.ts";
import { openPostgres } from "./postgres.ts";

const log = createLog("error");

test("a database from a newer release is refused, untouched", async () => {
  const { TOOLCHARTER_DATA_DIR: dataDir, DATABASE_URL: databaseUrl } = await databaseForTest();
  const db = await openDatabase({ dataDir, databaseUrl }, log);
  // With its last migration renamed, the database both has an unknown one and lacks a known one.
  await db.client.$executeRaw`UPDATE _prisma_migrations SET migration_name = '9999_later'
    WHERE migration_name = (SELECT max(migration_name) FROM _prisma_migrations)`;
  const history = "SELECT id, migration_name::text FROM _prisma_migrations ORDER BY id";
  const before = await db.client.$queryRawUnsafe(history);
  await db.close();

  await expect(openDatabase({ dataDir, databaseUrl }, log)).rejects.toThrow(
    "a newer release of Toolcharter (migration 9999_later)",
  );

  const driver = await (databaseUrl ? openPostgres(databaseUrl, log) : openEmbedded(dataDir, log));
  await driver.withSession(async (session) => expect(await session.rows(history)).toEqual(before));
  await driver.close();
});

test("of several that want a folder at once, at most one gets it, however long its path", async () => {
  const folder = path.join(temporaryFolder(), "long".repeat(40));
  mkdirSync(folder);
  const attempts = await Promise.allSettled([folder, folder, folder].map(lockFolder));
  const releases = attempts.flatMap(({ value }) => value ?? []);
  expect(releases.length).toBeLessThanOrEqual(1);
  await releases[0]?.();

  const release = await lockFolder(folder);
  await expect(lockFolder(folder)).rejects.toThrow(FolderInUseError);
  await release();
});
