import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { toManifestTool } from "../../engine/manifest/manifest.ts";
import { spawnCli } from "../../testing/cli.ts";
import { parseConfigFile } from "../config/file.ts";
import { resolveSettings } from "../config/settings.ts";
import { startGateway } from "../gateway.ts";
import { callAt } from "./clients.ts";
import { startScriptedServer } from "./servers.ts";

export const KEYS = { ONE: "key-of-the-first-agent", TWO: "key-of-the-second-agent" };

/** A contract that takes any arguments, and writes unless `fields` say otherwise. */
export const tool = (name, fields = {}) => ({ name, inputSchema: { type: "object" }, ...fields });
export const READ_ONLY = { annotations: { readOnlyHint: true } };

export const TRANSFER = tool("transfer", {
  inputSchema: {
    type: "object",
    properties: { amount: { type: "number", minimum: 1 }, approval_code: { type: "string" } },
    required: ["amount"],
    if: { properties: { amount: { exclusiveMinimum: 10_000 } } },
    then: { required: ["approval_code"] },
    additionalProperties: false,
  },
  policy: { neverInvent: ["approval_code"] },
});

/**
 * A gateway in this process. Unless an `upstream` is given, it stands before a scripted server
 * that gives `answer`. It runs with --no-auth unless `config` lists agents or issuers.
 */
export async function startTestGateway(contracts, options = {}) {
  const { answer, config = {}, flags, variables, source } = options;
  const server = options.upstream ?? (await startScriptedServer(answer));
  const file = parseConfigFile(JSON.stringify(config), { ...KEYS, ...variables });
  const auth = Boolean(config.agents || config.issuers);
  const given = { manifest: "test", port: 0, upstream: [server.url], auth, ...flags };

  const logs = [];
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const tools = contracts.map((contract) => toManifestTool(contract));
  const fixed = async (catalogue) => catalogue.offer({ name: "test", epoch: 0, release: 1, tools });
  const { url, close } = await startGateway(resolveSettings(file, given, {}), source ?? fixed, log);
  let closed: Promise<void> | undefined;
  const stop = () => (closed ??= close());
  onTestFinished(stop);

  return {
    url,
    server,
    logs,
    stop,
    records: () => logs.filter(({ msg }) => msg === "call"),
    call: (name, values, more) => callAt(url, name, values, more),
  };
}

/** The real command, once it listens. */
export async function spawnGateway(words, options) {
  const child = spawnCli(["gateway", "--port", "0", ...words], options);
  const exited = once(child, "close");
  onTestFinished(() => void child.kill("SIGKILL"));
  const gateway = { child, exited, logs: [], notes: "", url: "" };
  child.stderr.on("data", (chunk) => {
    gateway.notes += chunk;
  });
  gateway.url = await new Promise((resolve, reject) => {
    exited.then(() => reject(new Error(`The gateway stopped: ${gateway.notes}`)));
    createInterface({ input: child.stdout }).on("line", (line) => {
      gateway.logs.push(JSON.parse(line));
      if (gateway.logs.at(-1).url) resolve(gateway.logs.at(-1).url);
    });
  });
  return gateway;
}

export const isInstalled = (program) => spawnSync("which", [program]).status === 0;

/** Runs another program until the test ends. */
export function runProgram(program, words, options) {
  const child = spawn(program, words, { stdio: "ignore", ...options });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  onTestFinished(stop);
  return { stop };
}

/** For `expect.poll` and `vi.waitFor`: only a guard against hanging. */
export const PATIENTLY = { timeout: 30_000, interval: 25 };
