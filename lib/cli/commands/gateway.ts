import path from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { parseConfigFile } from "../../gateway/config/file.ts";
import { type Flags, resolveSettings, type Settings } from "../../gateway/config/settings.ts";
import { startGateway } from "../../gateway/gateway.ts";
import { keepHeapSmall } from "../../gateway/heap.ts";
import { createLog } from "../../gateway/log.ts";
import type { ManifestSource } from "../../gateway/manifest/catalogue.ts";
import { fileSource } from "../../gateway/manifest/file-source.ts";
import { registrySource } from "../../gateway/manifest/registry-source.ts";
import { readConfig } from "../../registry/config.ts";
import { CommandError, type ConfigureCommand } from "../command.ts";
import { namesAFile, readManifestFile } from "../files/manifest.ts";
import { readText } from "../files/read.ts";
import { printNote, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { stopSignal } from "../stop-signal.ts";

const VARIABLES = `
Environment:
  TOOLCHARTER_URL, TOOLCHARTER_TOKEN  the registry, for a manifest given by name
  TOOLCHARTER_DATA_DIR                where its last release is kept

Standard output is the log, as JSON lines.`;

/** How long the log's reader gets to take the last lines. */
const LOG_DRAIN_MS = 1000;

export const configure: ConfigureCommand = (command) => {
  command
    .option("--manifest <name-or-file>", "a server or toolset in the registry, or a file")
    .option("--upstream <url...>", "the MCP server; for a toolset, SERVER=URL for each")
    .option("--port <number>", "the port to listen on (default: 3001)", parsePort)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--env <name>", "the environment to follow (default: production)")
    .option("--config <file>", "agents, issuers, credentials and limits, in YAML or JSON")
    .option("--no-auth", "let any local program call; refused off loopback")
    .option("--tenant <id>", "with --no-auth, the caller's tenant")
    .addOption(
      new Option(
        "--invalid-arguments <channel>",
        "how they are refused (default: is-error)",
      ).choices(["is-error", "protocol-error"]),
    )
    .option("--forward-auth", "call no server, and only check calls for another proxy at /check")
    .addHelpText("after", VARIABLES)
    .action(runGateway);
};

async function runGateway(flags: Flags & { config?: string }): Promise<void> {
  const file = parseConfigFile(flags.config ? readText(flags.config) : "", process.env);
  const settings = resolveSettings(file, flags, process.env);
  keepHeapSmall();
  const log = createLog(process.stdout);
  const { url, close } = await startGateway(settings, sourceOf(settings), log).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new CommandError(`Port ${settings.port} is in use. Choose another with --port.`);
  });

  const stopped = stopSignal();
  log.info({ url }, "Listening");
  printNote("The gateway is running at ", styled("bold", url));

  await stopped;
  await close();
  setTimeout(() => process.exit(), LOG_DRAIN_MS).unref();
}

function sourceOf({ manifest, environment }: Settings): ManifestSource {
  if (namesAFile(manifest)) return fileSource(manifest, () => readManifestFile(manifest));
  const { dataDir } = readConfig({ TOOLCHARTER_DATA_DIR: process.env.TOOLCHARTER_DATA_DIR });
  const folder = path.join(dataDir, "gateway");
  return registrySource({ client: connectToRegistry(), name: manifest, env: environment, folder });
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}
