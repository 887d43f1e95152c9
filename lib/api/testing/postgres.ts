import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

const DEBIAN_FOLDER = "/usr/lib/postgresql";

const PROGRAMS = [
  ...(process.env.PATH ?? "").split(path.delimiter),
  ...(existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : []).map((version) =>
    path.join(DEBIAN_FOLDER, version, "bin"),
  ),
].find((folder) => existsSync(path.join(folder, "initdb")));

export const canStartPostgres = PROGRAMS !== undefined;

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

/** A PostgreSQL of one test's own, which it may stop and start. */
export async function startPostgres() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-postgres-"));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...words: string[]) =>
    execFileSync(path.join(PROGRAMS as string, program), ["-D", "data", ...words], {
      cwd: folder,
      stdio: "pipe",
      ...user,
    });

  run(
    "initdb",
    "--auth=trust",
    "--username=postgres",
    "--encoding=UTF8",
    "--no-locale",
    "--no-sync",
  );
  const start = () => run("pg_ctl", "start", "--log=log", "-o", `-p ${port} -h 127.0.0.1 -k ""`);
  const stop = () => run("pg_ctl", "stop", "--mode=immediate");
  start();
  onTestFinished(() => {
    if (existsSync(path.join(folder, "data/postmaster.pid"))) stop();
    rmSync(folder, { recursive: true });
  });
  return { url: `postgresql://postgres@127.0.0.1:${port}/postgres`, user, start, stop };
}
