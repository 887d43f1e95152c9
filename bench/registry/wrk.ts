import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execute } from "./process.ts";

export interface Load {
  path: string;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
}

/** Requests a second, from wrk: a client in Node would be slower than the servers that it times. */
export async function throughputOf(origin: string, load: Load, seconds: number): Promise<number> {
  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-wrk-"));
  const script = path.join(folder, "request.lua");
  writeFileSync(script, load.body ? `wrk.method = "POST"\nwrk.body = [==[${load.body}]==]\n` : "");
  const headers = Object.entries(load.headers).flatMap(([name, value]) => [
    "-H",
    `${name}: ${value}`,
  ]);
  try {
    const words = ["-t1", "-c16", `-d${seconds}s`, "-s", script, ...headers, origin + load.path];
    const { stdout } = await execute("wrk", words);
    if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Some requests failed.\n${stdout}`);
    return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
