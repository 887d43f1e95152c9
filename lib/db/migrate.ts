import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { SqlSession } from "./driver.ts";
import { PACKAGE_ROOT } from "./package-root.ts";

export const MIGRATIONS_FOLDER = path.join(PACKAGE_ROOT, "prisma", "migrations");

/** Prisma's own table, so that its tools agree on what has been applied. */
export const HISTORY_TABLE = "_prisma_migrations";

const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS ${HISTORY_TABLE} (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

export function readMigrations(): Migration[] {
  const folders = readdirSync(MIGRATIONS_FOLDER, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      // A checkout may change line endings, which must not change the checksum.
      const sql = readFileSync(
        path.join(MIGRATIONS_FOLDER, name, "migration.sql"),
        "utf8",
      ).replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

async function pendingOf(session: SqlSession, migrations: Migration[]): Promise<Migration[]> {
  const applied = await session.rows<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM ${HISTORY_TABLE} WHERE rolled_back_at IS NULL`,
  );
  for (const { name, checksum } of applied) {
    const ours = migrations.find((migration) => migration.name === name);
    if (ours?.checksum === checksum) continue;
    const writer = ours ? "a different build of Toolcharter" : "a newer release of Toolcharter";
    throw new Error(
      `This database was written by ${writer} (migration ${name}), and has been left untouched. Run that one, or use another database.`,
    );
  }
  return migrations.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

/** Applies what is missing, all or nothing. Replicas that start together take turns. */
export async function migrate(session: SqlSession): Promise<void> {
  await session.script("BEGIN");
  try {
    await session.script("SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))");
    await session.script(CREATE_HISTORY);
    for (const { name, sql, checksum } of await pendingOf(session, readMigrations())) {
      await session.script(sql);
      await session.rows(
        `INSERT INTO ${HISTORY_TABLE} (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
    }
    await session.script("COMMIT");
  } catch (error) {
    await session.script("ROLLBACK");
    throw error;
  }
}
