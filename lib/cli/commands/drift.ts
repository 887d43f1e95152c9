import pLimit from "p-limit";
import type { Client } from "../../api/client/client.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import {
  adoptDrift,
  checkDrift,
  type getDrift,
  listDrift,
  reportDrift,
} from "../../api/operations/drift.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import type { LiveServer } from "../../live/list-tools.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { HEADER_OPTION, serverAtAddress } from "../files/live-server.ts";
import { printJson, printLine, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { printSections } from "../report/diff-sections.ts";

interface DriftOptions extends CommonOptions {
  env: string;
  url?: string;
  header?: string[];
  stdio?: boolean;
  adopt?: boolean;
}

interface Place {
  server: string;
  environment: string;
}

/** `failure` is why the registry refused to check this server, or to adopt its drift. */
type Report = (OutputOf<typeof getDrift> | (Place & { state: "unchecked" })) & {
  changeRequest?: number | null;
  failure?: string;
};

const CHECKS_AT_ONCE = 4;

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[server]", "by default, every server that has a live URL")
    .argument("[command...]", "with --stdio, after --: the command that starts the server")
    .option("--env <name>", "the environment whose release it is compared with", "production")
    .option("--url <url>", "list the server at this address, from this machine")
    .option(...HEADER_OPTION)
    .option("--stdio", "start the server on this machine, and list it")
    .option("--adopt", "open a change request that adopts what has drifted")
    .action(runDrift);
};

async function runDrift(
  server: string | undefined,
  words: string[],
  options: DriftOptions,
): Promise<void> {
  const client = connectToRegistry();
  const reports = await collectReports(client, server, localServerOf(words, options), options.env);
  for (const report of reports) {
    if (!options.adopt || report.state !== "drifted") continue;
    const place = { server: report.server, environment: report.environment };
    Object.assign(report, await client.call(adoptDrift, place).catch(asFailure));
  }
  if (reports.some(({ state }) => state === "drifted")) exitWithFindings();
  if (reports.some(({ state, failure }) => state === "unreachable" || failure))
    process.exitCode = 2;
  if (options.json) printJson({ servers: reports });
  else reports.forEach(printReport);
}

/** One server's trouble never hides the others' drift. */
function asFailure(error: unknown): { failure: string } {
  if (!(error instanceof CommandError)) throw error;
  return { failure: error.message };
}

function localServerOf(
  [command, ...args]: string[],
  { stdio, url, header }: DriftOptions,
): LiveServer | undefined {
  if (stdio && command !== undefined && url === undefined) return { command, args };
  if (stdio || command !== undefined) {
    throw new CommandError(
      "For a stdio server, write: drift SERVER --stdio -- COMMAND [ARGUMENTS]",
    );
  }
  if (url === undefined && header) throw new CommandError("--header needs --url.");
  return url === undefined ? undefined : serverAtAddress(url, header);
}

async function collectReports(
  client: Client,
  server: string | undefined,
  local: LiveServer | undefined,
  environment: string,
): Promise<Report[]> {
  if (server !== undefined && local) {
    return [await client.call(reportDrift, { server, environment, ...(await listLocally(local)) })];
  }
  if (server !== undefined) return [await client.call(checkDrift, { server, environment })];
  if (local) throw new CommandError("Name the server that this one should match.");

  const { statuses } = await client.call(listDrift, {});
  const targets = statuses.filter(
    (status) => status.url !== null && status.environment === environment,
  );
  if (targets.length === 0) {
    throw new CommandError(
      `No server in ${environment} has a live URL. Name one, with --url or --stdio.`,
    );
  }
  const inTurn = pLimit(CHECKS_AT_ONCE);
  const check = (place: Place): Promise<Report> =>
    client
      .call(checkDrift, place)
      .catch((error) => ({ ...place, state: "unchecked", ...asFailure(error) }));
  return Promise.all(targets.map(({ server }) => inTurn(check, { server, environment })));
}

async function listLocally(
  server: LiveServer,
): Promise<{ tools: JsonValue[] } | { error: string }> {
  const { listLiveTools, UnreachableServerError } = await import("../../live/list-tools.ts");
  try {
    return { tools: await listLiveTools(server) };
  } catch (error) {
    if (!(error instanceof UnreachableServerError)) throw error;
    return { error: error.message };
  }
}

function printReport(report: Report): void {
  const subject = styled("bold", `${report.server} in ${report.environment}`);
  if (report.state === "unchecked") {
    printLine(subject, " was ", styled("red", "not checked"), `. ${report.failure}`);
  } else if (report.state === "unreachable") {
    printLine(subject, " is ", styled("red", "unreachable"), `. ${report.error}`);
  } else if (report.state === "in-sync") {
    printLine(subject, " is ", styled("green", "in sync"), ` with release ${report.release}.`);
  } else {
    printLine(subject, " has ", styled("yellow", "drifted"), ` from release ${report.release}.`);
    printLine("Each verdict is on the step from what is approved to what the live server lists.");
    printSections(
      report.tools.map(({ name, verdict, changes }) => ({ title: name, verdict, changes })),
    );
    if (report.failure) printLine(styled("red", "It was not adopted"), `. ${report.failure}`);
    if (report.changeRequest) printLine(`Change request ${report.changeRequest} adopts it.`);
  }
}
