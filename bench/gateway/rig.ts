import { writeFileSync } from "node:fs";
import path from "node:path";
import autocannon from "autocannon";
import { readManifestFile } from "../../lib/cli/files/manifest.ts";
import { PACKAGE_ROOT } from "../../lib/db/package-root.ts";
import { contractMetaOf } from "../../lib/engine/manifest/manifest.ts";
import { MODERN_VERSION } from "../../lib/gateway/protocol/revisions.ts";
import { modernEnvelope } from "../../lib/gateway/upstream/handshake.ts";
import { CLI, type Program, startProgram } from "../command.ts";
import { temporaryFolder } from "../harness.ts";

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

const ROW = {
  type: "object",
  properties: { sku: { type: "string", maxLength: 20 }, quantity: { type: "integer", minimum: 1 } },
  required: ["sku", "quantity"],
  additionalProperties: false,
};
const STORE_ROWS = {
  name: "store_rows",
  inputSchema: { type: "object", properties: { rows: { type: "array", items: ROW } } },
};
const rows = Array.from({ length: 3000 }, (_, index) => ({ sku: `SKU-${index}`, quantity: 2 }));
export const LARGE_CALL = loadOf(MODERN_VERSION, { rows }, "TRF-1001", STORE_ROWS.name);

export const LISTING: Load = {
  headers: { authorization: `Bearer ${AGENT_KEY}`, "content-type": "application/json" },
  body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  expected: STORE_ROWS.name,
};

function loadOf(version: string, values: object, expected: string, name = "transfer_funds"): Load {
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

/** A server, and before it both the bare proxy and the built gateway, with the bank's tools and more. */
export async function startRig(
  moreTools: object[] = [],
): Promise<Record<"server" | "bare" | "gateway", Program>> {
  const server = await startProgram([path.join(import.meta.dirname, "server.js")]);
  const bare = await startProgram([path.join(import.meta.dirname, "bare-proxy.js"), server.url]);

  const { tools } = readManifestFile(path.join(PACKAGE_ROOT, "examples/workspace/bank"));
  // Calls are still counted, but never reach the limit.
  for (const { policy } of tools.map(contractMetaOf)) {
    if (policy?.maxCallsPerTask) policy.maxCallsPerTask = 1e9;
  }
  const folder = temporaryFolder();
  const [manifest, config] = [path.join(folder, "bank.json"), path.join(folder, "gateway.json")];
  const agents = [{ name: "bench", key: { env: "AGENT_KEY" }, scopes: ["transfers:write"] }];
  writeFileSync(manifest, JSON.stringify({ tools: [...tools, STORE_ROWS, ...moreTools] }));
  writeFileSync(config, JSON.stringify({ manifest, upstream: { url: server.url }, agents }));
  return { server, bare, gateway: await startGateway(["--config", config], { AGENT_KEY }) };
}

export function startGateway(words: string[], env: object): Promise<Program> {
  const command = [CLI, "gateway", "--port", "0", ...words];
  return startProgram(command, { ...env, TOOLCHARTER_DATA_DIR: temporaryFolder() });
}

export async function requestsPerSecond(
  { url }: Pick<Program, "url">,
  { headers, body, expected }: Load,
  seconds: number,
): Promise<number> {
  const { requests, duration, errors, mismatches, non2xx } = await autocannon({
    url,
    method: "POST",
    headers,
    body,
    connections: CONNECTIONS,
    duration: seconds,
    sampleInt: 100,
    verifyBody: (answer: unknown) => String(answer).includes(expected),
  });
  if (errors + mismatches + non2xx > 0) throw new Error(`Some calls to ${url} went wrong.`);
  return requests.total / duration;
}
