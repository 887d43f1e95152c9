import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import autocannon from "autocannon";
import { readManifestFile } from "../../lib/cli/files/manifest.ts";
import { PACKAGE_ROOT } from "../../lib/db/package-root.ts";
import { contractMetaOf } from "../../lib/engine/manifest/manifest.ts";
import { MODERN_VERSION } from "../../lib/gateway/protocol/revisions.ts";
import { modernEnvelope } from "../../lib/gateway/upstream/handshake.ts";

export interface Endpoint {
  url: string;
  residentMegabytes(): number;
}

export interface Load {
  headers: Record<string, string>;
  body: string;
  /** Every answer must hold this text, so that no refusal is counted as a call. */
  expected: string;
}

const AGENT_KEY = "the-benchmark-agent-key";
const CONNECTIONS = 32;

const TRANSFER = {
  transfer_type: "internal",
  source_account: "CHK100200",
  destination_account: "SAV300400",
  amount: 12_500,
};
const APPROVED = { ...TRANSFER, compliance_approval_code: "CMP-2027-7K4Q" };

export const LOADS = {
  modern: loadOf("2026-07-28", APPROVED, "TRF-1001"),
  legacy: loadOf("2025-11-25", APPROVED, "TRF-1001"),
  invalid: loadOf("2026-07-28", TRANSFER, "invalid_arguments"),
};

function loadOf(version: string, values: object, expected: string): Load {
  const name = "transfer_funds";
  const _meta = version === MODERN_VERSION ? modernEnvelope({}) : undefined;
  const params = { name, arguments: values, _meta };
  const headers = {
    authorization: `Bearer ${AGENT_KEY}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": version,
    "mcp-method": "tools/call",
    "mcp-name": name,
  };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  return { headers, body, expected };
}

/** A server, and before it both the bare proxy and the built gateway. They end with this process. */
export async function startRig(): Promise<Record<"server" | "bare" | "gateway", Endpoint>> {
  const server = await start([path.join(import.meta.dirname, "server.js")]);
  const bare = await start([path.join(import.meta.dirname, "bare-proxy.js"), server.url]);

  const { tools } = readManifestFile(path.join(PACKAGE_ROOT, "examples/workspace/bank"));
  // Calls are still counted, but never reach the limit.
  for (const { policy } of tools.map(contractMetaOf)) {
    if (policy?.maxCallsPerTask) policy.maxCallsPerTask = 1e9;
  }
  const folder = temporaryFolder();
  const [manifest, config] = [path.join(folder, "bank.json"), path.join(folder, "gateway.json")];
  const agents = [{ name: "bench", key: { env: "AGENT_KEY" }, scopes: ["transfers:write"] }];
  writeFileSync(manifest, JSON.stringify({ tools }));
  writeFileSync(config, JSON.stringify({ manifest, upstream: { url: server.url }, agents }));
  return { server, bare, gateway: await startGateway(["--config", config], { AGENT_KEY }) };
}

export function startGateway(words: string[], env: object): Promise<Endpoint> {
  const command = [path.join(PACKAGE_ROOT, "dist/cli.js"), "gateway", "--port", "0", ...words];
  return start(command, { ...env, TOOLCHARTER_DATA_DIR: temporaryFolder() });
}

function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

function start(words: string[], env: object = {}): Promise<Endpoint> {
  const child = spawn(process.execPath, words, { env: { ...process.env, ...env } });
  process.once("exit", () => child.kill("SIGKILL"));
  // The log is read, as a collector would read it.
  child.stdout.resume();
  const residentMegabytes = (): number =>
    Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024;
  return new Promise((resolve, reject) => {
    let notes = "";
    child.on("close", () => reject(new Error(`${words[0]} stopped.\n${notes}`)));
    child.stderr.on("data", (chunk) => {
      notes += chunk;
      const url = /running at (\S+)\s/.exec(notes)?.[1];
      if (url) resolve({ url, residentMegabytes });
    });
  });
}

export async function requestsPerSecond(
  { url }: Endpoint,
  { headers, body, expected }: Load,
  seconds: number,
): Promise<number> {
  const { requests, duration, errors, mismatches } = await autocannon({
    url,
    method: "POST",
    headers,
    body,
    connections: CONNECTIONS,
    duration: seconds,
    sampleInt: 100,
    verifyBody: (answer: unknown) => String(answer).includes(expected),
  });
  if (errors + mismatches > 0)
    throw new Error(`${errors + mismatches} calls to ${url} went wrong.`);
  return requests.total / duration;
}
