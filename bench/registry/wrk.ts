import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "../harness.ts";

const script = path.join(temporaryFolder(), "request.lua");

export interface Load {
  path: string;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
}

/** Requests a second, from wrk: a client in Node would be slower than the servers that it times. */
export async function throughputOf(origin: string, load: Load, seconds: number): Promise<number> {
  writeFileSync(script, load.body ? `wrk.method = "POST"\nwrk.body = [==[${load.body}]==]\n` : "");
  const headers = Object.entries(load.headers).flatMap(([name, value]) => [
    "-H",
    `${name}: ${value}`,
  ]);
  const words = ["-t1", "-c16", `-d${seconds}s`, "-s", script, ...headers, origin + load.path];
  const { stdout } = await promisify(execFile)("wrk", words);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Some requests failed.\n${stdout}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
}
