import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { DatabaseLog, Driver } from "./driver.ts";

const OLDEST_VERSION = 15;

export function connectionOptions(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: "toolcharter",
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

async function assertSuitable(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query(
    "SELECT current_setting('server_version') AS version, getdatabaseencoding() AS encoding",
  );
  const { version, encoding } = rows[0];
  if (Number.parseInt(version, 10) < OLDEST_VERSION) {
    throw new Error(`it is version ${version}; ${OLDEST_VERSION} or later is needed`);
  }
  // SQL_ASCII keeps bytes as they come. Any other encoding would refuse some contracts' text.
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    throw new Error(`its encoding is ${encoding}; UTF8 is needed`);
  }
}

export async function openPostgres(url: string, log: DatabaseLog): Promise<Driver> {
  const pool = new pg.Pool({
    ...connectionOptions(url),
    max: 10,
    // Prisma sends times without a zone, and looks for its tables only in "public".
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'; SET search_path = public"),
  });
  pool.on("error", (err) => log.warn({ err }, "An idle database connection was lost"));

  try {
    await assertSuitable(pool);
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot use the PostgreSQL that DATABASE_URL names: ${message || code}.`, {
      cause: error,
    });
  }

  return {
    adapter: new PrismaPg(pool),
    async withSession(work) {
      const client = await pool.connect();
      client.on("error", (err) => log.warn({ err }, "A database connection was lost"));
      try {
        await work({
          rows: async (sql, parameters) => (await client.query(sql, parameters)).rows,
          script: (sql) => client.query(sql),
        });
      } finally {
        client.release(true);
      }
    },
    hasFailed: () => false,
    close: () => pool.end(),
  };
}
