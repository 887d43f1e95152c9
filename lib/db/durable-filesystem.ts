import { fsyncSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import path from "node:path";
import { NodeFS } from "@electric-sql/pglite/nodefs";

interface EmscriptenNodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number; node: { mode: number } }) => number };
  tryFSOperation(operation: () => void): void;
}

/** Windows cannot sync a folder. */
const SYNCS_FOLDERS = process.platform !== "win32";

/** PGlite's own filesystem ignores fsync, so a commit would not survive a power cut. */
export class DurableFilesystem extends NodeFS {
  override async init(...parameters: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun?.push((module) => {
      const nodeFs = (module as unknown as { NODEFS: EmscriptenNodeFs }).NODEFS;
      nodeFs.stream_ops.fsync = ({ nfd, node }) => {
        if (nfd !== undefined && (SYNCS_FOLDERS || !module.FS.isDir(node.mode))) {
          nodeFs.tryFSOperation(() => fsyncSync(nfd));
        }
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

async function syncPath(file: string, flags: string): Promise<void> {
  const handle = await open(file, flags);
  await handle.sync().finally(() => handle.close());
}

export async function syncFolder(folder: string): Promise<void> {
  if (SYNCS_FOLDERS) await syncPath(folder, "r");
}

/** Flushes a new database, whose files PGlite writes behind PostgreSQL's back. */
export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const pending = entries.values();
  const syncPending = async (): Promise<void> => {
    for (const entry of pending) {
      const file = path.join(folder, entry.name);
      await (entry.isDirectory() ? syncTree(file) : syncPath(file, "r+"));
    }
  };
  await Promise.all(Array.from({ length: 4 }, syncPending));
  await syncFolder(folder);
}
