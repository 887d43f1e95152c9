import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { serve } from "../../api/server/serve.ts";
import { setupLinkOf } from "../../registry/access/setup.ts";
import { readConfig } from "../../registry/config.ts";
import { createLog, sendConsoleTo } from "../../registry/log.ts";
import type { CommonOptions, ConfigureCommand } from "../command.ts";
import { printJson, printLine, styled } from "../output.ts";
import { stopSignal } from "../stop-signal.ts";

const VARIABLES = `
Environment:
  PORT                    3000
  TOOLCHARTER_HOST        127.0.0.1
  TOOLCHARTER_DATA_DIR    your user's data folder
  DATABASE_URL            a PostgreSQL to use in place of the embedded database
  TOOLCHARTER_SETUP_CODE  random, and printed as a link
  TOOLCHARTER_PUBLIC_URL  the address that browsers use, when behind a proxy`;

/** Under the 30 seconds that Kubernetes waits. Checks that are cut off are run again on demand. */
const LONGEST_SHUTDOWN_MS = 28_000;

/** Serves until SIGINT or SIGTERM, then ends the process. */
export async function runServer({
  json,
  isDevelopment,
}: CommonOptions & { isDevelopment?: boolean }): Promise<never> {
  const config = readConfig(process.env);
  // By default a heap may grow to four times what it holds, so each large import would stay resident.
  setFlagsFromString("--heap-growing-percent=40");
  const log = createLog(config.logLevel);
  if (!isDevelopment) sendConsoleTo(log);
  const { url, registry, close } = await serve(config, { isDevelopment, log });
  const stopped = stopSignal();

  const { publicUrl, dataDir } = registry.config;
  const setupLink = await setupLinkOf(registry);
  if (json) {
    printJson({ url, publicUrl, dataDir, database: registry.db.kind, setupLink });
  } else {
    printLine(
      "Toolcharter is running at ",
      styled("bold", publicUrl),
      publicUrl === url ? "" : ` (listening on ${url})`,
    );
    printLine(
      `Data folder: ${dataDir}`,
      config.databaseUrl ? " (the data itself is in PostgreSQL)" : "",
    );
    if (setupLink) printLine("Create the first admin: ", styled("cyan", setupLink));
  }

  await stopped;
  log.info("Finishing the requests under way, then stopping");
  await Promise.race([close(), sleep(LONGEST_SHUTDOWN_MS)]);
  // Next.js leaves timers running.
  process.exit(0);
}

export const configure: ConfigureCommand = (command) => {
  command.addHelpText("after", VARIABLES).action(runServer);
};
