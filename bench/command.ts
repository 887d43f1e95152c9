import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";

export const CLI = path.join(PACKAGE_ROOT, "dist/cli.js");

interface Surroundings {
  cwd?: string;
  env?: object;
}

/** Runs Node to its end, and gives what it printed. Exit 1 is findings, unless it is a crash. */
export async function runNode(words: string[], { cwd, env }: Surroundings = {}): Promise<string> {
  // Loading extra certificates would slow an empty Node too, and so flatter every ratio to it.
  const variables = { ...process.env, NODE_EXTRA_CA_CERTS: "", ...env };
  const child = spawn(process.execPath, words, { cwd, env: variables });
  const [output, errors, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (status === 0 || (status === 1 && output !== "")) return output;
  throw new Error(`node ${words.join(" ")} failed.\n${errors}`);
}

export interface Program {
  url: string;
  residentMegabytes(): number;
  stop(): Promise<void>;
}

/** With its children, which for the registry are its workers. */
function residentMegabytesOf(pid: string): number {
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", pid, "--ppid", pid], { encoding: "utf8" });
  return sizes.split("\n").reduce((sum, kilobytes) => sum + Number(kilobytes), 0) / 1024;
}

const running = new Set<ChildProcess>();
process.once("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/** Starts a server, and waits for it to print its address. It ends with this process. */
export async function startProgram(words: string[], env: object = {}): Promise<Program> {
  const child = spawn(process.execPath, words, { env: { ...process.env, ...env } });
  running.add(child);
  const ended = once(child, "close");
  const outputs = [child.stdout, child.stderr];
  let printed = "";
  const url = await new Promise<string>((resolve, reject) => {
    const lookForAddress = (chunk: Buffer): void => {
      printed += chunk;
      const address = /running at (\S+)\s/.exec(printed)?.[1];
      if (address) resolve(address);
    };
    for (const output of outputs) output.on("data", lookForAddress);
    ended.then(() => reject(new Error(`${words[0]} did not start.\n${printed}`)));
  });
  // From here the log is read and dropped, as a collector would read it.
  for (const output of outputs) output.removeAllListeners("data").resume();
  return {
    url,
    residentMegabytes: () => residentMegabytesOf(String(child.pid)),
    async stop() {
      child.kill();
      await ended;
    },
  };
}
