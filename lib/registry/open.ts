import { setMaxListeners } from "node:events";
import { chmod, mkdir } from "node:fs/promises";
import type { Logger } from "pino";
import { openDatabase } from "../db/database.ts";
import type { Registry } from "./context.ts";
import { Jobs } from "./jobs.ts";
import { loadSettings } from "./settings/settings.ts";

export interface OpenRegistry extends Registry {
  /** Fires `closing`. */
  beginClosing(): void;
  close(): Promise<void>;
}

async function preparePrivateFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await chmod(folder, 0o700);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `Cannot make ${folder} a private data folder (${code}). Set TOOLCHARTER_DATA_DIR to one that this user owns or may create, such as a new one inside a mounted volume.`,
    );
  }
}

/** Opens the database and reads the settings. It serves nothing and starts no background work. */
export async function openRegistry(config: Registry["config"], log: Logger): Promise<OpenRegistry> {
  await preparePrivateFolder(config.dataDir);
  const db = await openDatabase(config, log);

  const closing = new AbortController();
  // Every waiting gateway listens to it.
  setMaxListeners(0, closing.signal);
  const cleanUps: (() => unknown)[] = [];
  const jobs = new Jobs(db, log, closing.signal);
  const registry: OpenRegistry = {
    db,
    events: db.events,
    jobs,
    log,
    config,
    closing: closing.signal,
    onClose: (cleanUp) => void cleanUps.push(cleanUp),
    beginClosing: () => closing.abort(),
    async close() {
      closing.abort();
      await jobs.settled();
      for (const cleanUp of cleanUps) jobs.run("close", cleanUp);
      await jobs.settled();
      await db.close();
    },
  };

  try {
    await loadSettings(registry);
  } catch (error) {
    await registry.close();
    throw error;
  }
  return registry;
}
