import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { spawnCli } from "../../testing/cli.ts";
import { callerOf } from "./caller.ts";
import { createTestDatabase } from "./database.ts";
import { TEST_ENV } from "./start.ts";

/** For `expect.poll`: a guard against hanging, and no claim about speed. */
export const PATIENT = { timeout: 30_000, interval: 25 };

/** The variables that name a database which lasts for one test. */
export async function databaseForTest(serverUrl?: string | null) {
  const { env, remove } = await createTestDatabase(serverUrl);
  onTestFinished(remove);
  return env;
}

export const canFailWrites = spawnSync("prlimit", ["--version"]).status === 0;

/** From now on, every write to a file by that process fails. */
export function failWritesOf(pid: number, owner?: { uid: number; gid: number }) {
  spawnSync("prlimit", [`--pid=${pid}`, "--fsize=0"], owner);
}

/** `toolcharter serve` in a process of its own, which is killed when the test ends. */
export async function startProcess(env: Record<string, string | undefined>) {
  const child = spawnCli(["serve"], { env: { ...TEST_ENV, ...env } });
  const ended = once(child, "close");
  const stop = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    return (await ended)[0];
  };
  onTestFinished(async () => void (await stop("SIGKILL")));

  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const address = /running at (\S+)/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    ended.then(() => reject(new Error(`The registry did not start.\n${output}`)));
  });
  return {
    url,
    pid: child.pid,
    stop,
    output: () => output,
    as: ({ token }: { token?: string }) => callerOf(url, token),
  };
}
