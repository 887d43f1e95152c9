import { InvalidArgumentError } from "commander";
import { z } from "zod";
import { getServedAt, listReleases, type ReleaseSummary } from "../../api/operations/releases.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";

interface ReleasesOptions extends CommonOptions {
  env?: string;
  at?: string;
  limit: number;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[name]", "a server or toolset")
    .option("--env <name>", "only this environment; with --at, by default production")
    .option("--at <time>", "show what it served then, such as 2027-03-02T09:00:00Z", parseTime)
    .option("--limit <count>", "how many releases to list", parseNumber, 20)
    .action((name: string | undefined, options: ReleasesOptions) =>
      options.at === undefined ? list(name, options) : showServed(name, options),
    );
};

/** A day alone, or a time without its zone, could mean either of two releases. */
function parseTime(text: string): string {
  if (z.iso.datetime({ offset: true }).safeParse(text).success) return text;
  throw new InvalidArgumentError("Expected a time with its zone, such as 2027-03-02T09:00:00Z.");
}

function printRelease({
  number,
  createdAt,
  environment,
  kind,
  title,
  manifests,
  actor,
}: ReleaseSummary): void {
  printLine(
    styled("bold", `${number}`),
    `  ${createdAt}  ${environment}  ${kind}  ${title}`,
    styled("dim", `  ${listOf(manifests, "and", 5)}, by ${actor.email}`),
  );
}

async function list(
  name: string | undefined,
  { env, limit, json }: ReleasesOptions,
): Promise<void> {
  const found = await connectToRegistry().call(listReleases, { name, environment: env, limit });
  if (json) return printJson(found);
  found.releases.forEach(printRelease);
  printLine(found.total === 0 ? "There are none." : `${found.releases.length} of ${found.total}.`);
}

async function showServed(
  name: string | undefined,
  { env, at, json }: ReleasesOptions,
): Promise<void> {
  if (name === undefined) throw new CommandError("--at needs the name of a server or toolset.");
  const served = await connectToRegistry().call(getServedAt, { name, environment: env, at });
  if (json) return printJson(served);
  printRelease(served.release);
  printLine(
    served.until === null ? "It is still in service." : `It was in service until ${served.until}.`,
  );
  for (const {
    server,
    name: tool,
    version,
    changeRequest,
    approvers,
    publishedAlone,
  } of served.tools) {
    const approval = publishedAlone
      ? "published alone"
      : `approved by ${listOf(approvers.map(({ email }) => email))}`;
    printLine(`  ${server}/${tool} ${version}  change request ${changeRequest}, ${approval}`);
  }
}
