import { createHash, randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import pg from "pg";
import { openDatabase } from "../../db/database.ts";
import { readMigrations } from "../../db/migrate.ts";
import { PACKAGE_ROOT } from "../../db/package-root.ts";
import { createLog } from "../../registry/log.ts";

/** A PostgreSQL in which tests may create databases. Without it they use the embedded one. */
export const TEST_DATABASE_URL = process.env.TOOLCHARTER_TEST_DATABASE_URL;

/** Creating an embedded database takes seconds, so it is done once and then copied. */
async function templateFolder() {
  const checksums = readMigrations().map(({ checksum }) => checksum);
  const key = createHash("sha256").update(checksums.join()).digest("hex").slice(0, 16);
  const template = path.join(PACKAGE_ROOT, "node_modules/.cache/toolcharter", key);
  if (existsSync(template)) return template;

  mkdirSync(path.dirname(template), { recursive: true });
  const dataDir = mkdtempSync(`${template}-`);
  await (await openDatabase({ dataDir }, createLog("error"))).close();
  if (existsSync(template)) rmSync(dataDir, { recursive: true });
  else renameSync(dataDir, template);
  return template;
}

export async function runSql(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** An empty place for a registry's data, as the variables that name it. Null asks for PGlite. */
export async function createTestDatabase(serverUrl: string | null = TEST_DATABASE_URL ?? null) {
  const dataDir = mkdtempSync(path.join(tmpdir(), "toolcharter-data-"));
  const name = `test_${randomBytes(6).toString("hex")}`;
  if (serverUrl) await runSql(serverUrl, `CREATE DATABASE ${name}`);
  else cpSync(await templateFolder(), dataDir, { recursive: true });

  return {
    env: {
      TOOLCHARTER_DATA_DIR: dataDir,
      DATABASE_URL: serverUrl ? Object.assign(new URL(serverUrl), { pathname: name }).href : "",
    },
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (serverUrl) await runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
