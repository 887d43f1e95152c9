import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { CrashGuard } from "./crash-guard.ts";
import type { DatabaseLog, Driver, SqlSession } from "./driver.ts";
import { DurableFilesystem, syncFolder, syncTree } from "./durable-filesystem.ts";
import { lockFolder } from "./folder-lock.ts";

// PGlite's defaults turn fsync off, and the fdatasync that PostgreSQL prefers does nothing there.
const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
  ...["-c", "wal_sync_method=fsync"],
];

const MAINTENANCE_INTERVAL_MS = 5 * 60_000;

export function embeddedFolderOf(dataDir: string): string {
  return path.join(dataDir, "database");
}

async function startPGlite(dataDir: string, onStderr: (line: string) => boolean): Promise<PGlite> {
  const folder = embeddedFolderOf(dataDir);
  // While this file exists the folder holds nothing but a first start that did not finish.
  const unfinished = path.join(dataDir, "database-is-being-created");
  const isNew = existsSync(unfinished) || !existsSync(folder);
  if (isNew) {
    await writeFile(unfinished, "");
    await rm(folder, { recursive: true, force: true });
  }
  const fs = new DurableFilesystem(folder);
  const pglite = await PGlite.create({ fs, startParams: DURABLE_START, onStderr });
  if (isNew) {
    await syncTree(folder);
    await rm(unfinished);
    await syncFolder(dataDir);
  }
  return pglite;
}

/**
 * The adapter reports success when COMMIT fails, so its transactions are wrapped to report the
 * true outcome. `guard` runs around every statement.
 */
function createAdapter(
  pglite: PGlite,
  guard: <T>(work: () => Promise<T>) => Promise<T>,
): Driver["adapter"] {
  const guarded = (client: Pick<PGlite, "query">): Pick<PGlite, "query"> => ({
    query: (...parameters) => guard(() => client.query(...parameters)),
  });
  const factory = new PrismaPGlite(guarded(pglite) as PGlite);

  const startTransaction = async (): Promise<unknown> => {
    let outcome: Promise<unknown> | undefined;
    const transaction: PGlite["transaction"] = (work) => {
      const committed = guard(() => pglite.transaction((tx) => work({ ...tx, ...guarded(tx) })));
      outcome = committed;
      return committed;
    };
    const adapter = await new PrismaPGlite({ transaction } as PGlite).connect();
    const started = await adapter.startTransaction();
    const commit = started.commit.bind(started);
    return Object.assign(started, { commit: () => commit().then(() => outcome) });
  };

  return {
    provider: factory.provider,
    adapterName: factory.adapterName,
    connect: async () => Object.assign(await factory.connect(), { startTransaction }),
  } as Driver["adapter"];
}

/** PGlite has no background processes: nothing else would trim its log or gather statistics. */
function scheduleMaintenance(session: SqlSession, log: DatabaseLog): NodeJS.Timeout {
  const maintain = async (): Promise<void> => {
    const [written] = await session.rows<{ bytes: number }>(
      "SELECT (pg_current_wal_lsn() - redo_lsn)::float8 AS bytes FROM pg_control_checkpoint()",
    );
    if (!written || written.bytes < 4 * 2 ** 20) return;
    await session.script("VACUUM ANALYZE");
    await session.script("CHECKPOINT");
  };
  return setInterval(() => {
    maintain().catch((err) => log.warn({ err }, "Database maintenance failed"));
  }, MAINTENANCE_INTERVAL_MS).unref();
}

export async function openEmbedded(dataDir: string, log: DatabaseLog): Promise<Driver> {
  const unlock = await lockFolder(dataDir);

  const crashes = new CrashGuard(log);
  const pglite = await startPGlite(dataDir, crashes.onStderr).catch(async (error) => {
    await unlock();
    const reason = crashes.lastWords ?? error.message;
    throw new Error(`The database in ${dataDir} cannot be opened: ${reason}`, { cause: error });
  });
  crashes.watch(pglite);
  const session: SqlSession = {
    rows: async <Row>(sql: string, parameters?: unknown[]) =>
      (await crashes.run(() => pglite.query<Row>(sql, parameters))).rows,
    script: (sql) => crashes.run(() => pglite.exec(sql)),
  };
  const maintenance = scheduleMaintenance(session, log);

  return {
    adapter: createAdapter(pglite, crashes.run),
    withSession: (work) => work(session),
    hasFailed: () => crashes.failure !== undefined,
    async close() {
      clearInterval(maintenance);
      if (!crashes.failure) await pglite.close();
      await unlock();
    },
  };
}
