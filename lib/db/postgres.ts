import type { Socket } from "node:net";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { DatabaseLog, Driver } from "./driver.ts";

const OLDEST_VERSION = 15;
const CONNECT_MS = 5000;

/**
 * Each side gives up on a peer that has vanished without closing its connection. TCP alone takes
 * from a quarter of an hour to two hours, during which a dead replica would hold its locks, and a
 * dead server this replica's whole pool.
 */
const LONGEST_SILENCE_MS = 70_000;

// Prisma sends times without a zone, and looks for its tables only in "public".
const SESSION_SETTINGS = `SET TIME ZONE 'UTC'; SET search_path = public;
  SET idle_in_transaction_session_timeout = ${LONGEST_SILENCE_MS}`;

export function connectionOptions(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: "toolcharter",
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

/** A backend that is stuck sending to a dead connection is "active" too. */
const IS_WORKING = `SELECT FROM pg_stat_activity
  WHERE pid = $1 AND state = 'active' AND wait_event_type IS DISTINCT FROM 'Client'`;

/** Asks over a connection of its own whether that backend is running a statement. */
async function isWorking(url: string, pid: number): Promise<boolean> {
  const probe = new pg.Client({ ...connectionOptions(url), query_timeout: CONNECT_MS });
  // The calls below report it.
  probe.on("error", () => {});
  try {
    await probe.connect();
    return (await probe.query(IS_WORKING, [pid])).rowCount === 1;
  } catch {
    return false;
  } finally {
    void probe.end();
  }
}

async function prepareConnection(url: string, client: pg.ClientBase): Promise<void> {
  const socket = (client as pg.Client).connection.stream as Socket;
  let pid = 0;
  // A long statement, or a wait for a lock, is silent too.
  socket.setTimeout(LONGEST_SILENCE_MS).on("timeout", async () => {
    const { bytesRead } = socket;
    if (await isWorking(url, pid)) socket.setTimeout(LONGEST_SILENCE_MS);
    else if (socket.bytesRead === bytesRead) socket.destroy();
  });
  await client.query(SESSION_SETTINGS);
  // The id that came with the handshake may be one that a pooler made up.
  pid = (await client.query("SELECT pg_backend_pid() AS pid")).rows[0].pid;
}

async function assertSuitable(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query(
    `SELECT current_setting('server_version') AS version, getdatabaseencoding() AS encoding,
      has_schema_privilege('public', 'CREATE') AS "mayCreate"`,
  );
  const { version, encoding, mayCreate } = rows[0];
  if (Number.parseInt(version, 10) < OLDEST_VERSION) {
    throw new Error(`it is version ${version}; ${OLDEST_VERSION} or later is needed`);
  }
  // SQL_ASCII keeps bytes as they come. Any other encoding would refuse some contracts' text.
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    throw new Error(`its encoding is ${encoding}; UTF8 is needed`);
  }
  if (!mayCreate) {
    throw new Error('its user may not create tables. Grant it CREATE on the schema "public"');
  }
}

export async function openPostgres(url: string, log: DatabaseLog): Promise<Driver> {
  const pool = new pg.Pool({
    ...connectionOptions(url),
    max: 10,
    onConnect: (client) => prepareConnection(url, client),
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
