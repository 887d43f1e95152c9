import { createHash, randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, realpath, rm, symlink } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export class FolderInUseError extends Error {
  override name = "FolderInUseError";

  constructor(folder: string) {
    super(
      `Another Toolcharter process is using the data folder ${folder}. Stop it first. A second registry needs a TOOLCHARTER_DATA_DIR of its own.`,
    );
  }
}

type Release = () => Promise<void>;

const LOCK_NAME = /^lock-\w+\.sock$/;
const ATTEMPTS = 4;

async function listenAt(address: string): Promise<net.Server> {
  const server = net.createServer((socket) => socket.destroy()).unref();
  await once(server.listen(address), "listening");
  return server;
}

async function isAbandoned(address: string): Promise<boolean> {
  const socket = net.connect(address);
  try {
    await once(socket, "connect");
    return false;
  } catch (error) {
    return ["ECONNREFUSED", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "");
  } finally {
    socket.destroy();
  }
}

/**
 * Each contender listens on a socket of its own in the folder, and only then looks for others, so
 * two can never both find themselves alone. A dead process's socket refuses connections, whatever
 * has become of its process id, and containers that share the folder see each other's.
 */
async function tryLock(folder: string, shortPath: string): Promise<Release | undefined> {
  const ownName = `lock-${randomBytes(6).toString("hex")}.sock`;
  const server = await listenAt(path.join(shortPath, ownName));
  const release = async (): Promise<void> => {
    server.close();
    await rm(path.join(folder, ownName), { force: true });
  };

  for (const name of await readdir(folder)) {
    if (name === ownName || !LOCK_NAME.test(name)) continue;
    if (!(await isAbandoned(path.join(shortPath, name)))) {
      await release();
      return undefined;
    }
    await rm(path.join(folder, name), { force: true });
  }
  return release;
}

/** Windows has no sockets in folders, and lets only one process own a named pipe. */
async function lockWithPipe(folder: string): Promise<Release> {
  const key = createHash("sha256")
    .update(await realpath(folder))
    .digest("hex");
  const server = await listenAt(`\\\\.\\pipe\\toolcharter-${key}`).catch(() => {
    throw new FolderInUseError(folder);
  });
  return async () => void server.close();
}

/** Takes the folder for this process alone, until it is released or the process dies. */
export async function lockFolder(folder: string): Promise<Release> {
  if (process.platform === "win32") return lockWithPipe(folder);

  // A socket's path is limited to about a hundred bytes, and the folder's may be longer.
  const scratch = await mkdtemp(path.join(tmpdir(), "tc-"));
  const shortPath = path.join(scratch, "d");
  try {
    await symlink(path.resolve(folder), shortPath);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const release = await tryLock(folder, shortPath);
      if (release) return release;
      // Two that start at the same moment both step back.
      await sleep(randomInt(20, 120));
    }
    throw new FolderInUseError(folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
