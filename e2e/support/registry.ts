import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const ROOT = path.resolve(import.meta.dirname, "../..");

export interface RunningRegistry {
  url: string;
  setupCode: string;
  /** All that the command has printed so far. */
  output: () => string;
  stop: () => Promise<void>;
}

function builtCli(): string {
  const { bin } = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8"));
  return process.env.TOOLCHARTER_TEST_CLI ?? path.join(ROOT, bin.toolcharter);
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Runs the built `toolcharter serve` on an empty data folder. */
export async function startRegistry(env: Record<string, string> = {}): Promise<RunningRegistry> {
  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-e2e-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const setupCode = randomUUID();
  const child = spawn(process.execPath, [builtCli(), "serve"], {
    env: {
      PATH: process.env.PATH,
      NODE_ENV: "production",
      PORT: String(port),
      TOOLCHARTER_DATA_DIR: path.join(folder, "data"),
      TOOLCHARTER_SETUP_CODE: setupCode,
      ...env,
    },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
    });
  }
  const ended = once(child, "close");

  while (!(await fetch(`${url}/api/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) {
      throw new Error(`The registry did not start. Has \`npm run build\` run?\n${output}`);
    }
    await sleep(100);
  }

  async function stop(): Promise<void> {
    child.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }
  return { url, setupCode, output: () => output, stop };
}
