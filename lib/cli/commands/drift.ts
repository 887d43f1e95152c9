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
  env?: string;
  url?: string;
  header?: string[];
  stdio?: boolean;
  adopt?: boolean;
}

type Report = OutputOf<typeof getDrift> & { changeRequest?: number | null };

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[server]", "by default, every server that has a live URL")
    .argument("[command...]", "with --stdio, after --: the command that starts the server")
    .option("--env <name>", "the environment whose release it is compared with")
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
    report.changeRequest = (await client.call(adoptDrift, place)).changeRequest;
  }
  if (reports.some(({ state }) => state === "drifted")) exitWithFindings();
  if (reports.some(({ state }) => state === "unreachable")) process.exitCode = 2;
  if (options.json) printJson({ servers: reports });
  else reports.forEach(printReport);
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
  environment: string | undefined,
): Promise<Report[]> {
  if (server !== undefined && local) {
    return [await client.call(reportDrift, { server, environment, ...(await listLocally(local)) })];
  }
  if (server !== undefined) return [await client.call(checkDrift, { server, environment })];
  if (local) throw new CommandError("Name the server that this one should match.");

  const { statuses } = await client.call(listDrift, {});
  const targets = statuses.filter(
    (status) => status.url !== null && status.environment === (environment ?? "production"),
  );
  if (targets.length === 0) {
    throw new CommandError("No server has a live URL. Name one, with --url or --stdio.");
  }
  const reports: Report[] = [];
  for (const target of targets) {
    reports.push(await client.call(checkDrift, { server: target.server, environment }));
  }
  return reports;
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

function printReport({
  server,
  environment,
  state,
  release,
  error,
  tools,
  changeRequest,
}: Report): void {
  const subject = styled("bold", `${server} in ${environment}`);
  if (state === "unreachable") {
    printLine(subject, " is ", styled("red", "unreachable"), `. ${error}`);
  } else if (state === "in-sync") {
    printLine(subject, " is ", styled("green", "in sync"), ` with release ${release}.`);
  } else {
    printLine(subject, " has ", styled("yellow", "drifted"), ` from release ${release}.`);
    printSections(tools.map(({ name, verdict, changes }) => ({ title: name, verdict, changes })));
  }
  if (changeRequest) printLine(`Change request ${changeRequest} adopts it.`);
}
