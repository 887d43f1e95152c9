import { InvalidArgumentError, Option } from "commander";
import type { Contract } from "../../engine/contract/types.ts";
import { testSelection } from "../../engine/selection/lexical.ts";
import type { SelectionReport } from "../../engine/selection/types.ts";
import { countOf, excerptOf, listOf } from "../../engine/text/phrases.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { readWorkspace, type Workspace } from "../files/workspace.ts";
import { printJson, printLine, styled } from "../output.ts";
import { printRejections } from "../report/import-notes.ts";

interface SelectOptions extends CommonOptions {
  name?: string;
  endpoint?: string;
  model?: string;
  timeout?: number;
  lexical?: boolean;
}

type NamedReport = SelectionReport & { name: string };

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[path]", "a file, a server's folder or a registry folder", ".")
    .option("--name <name>", "test only this server or toolset")
    .addOption(
      new Option("--endpoint <url>", "the base URL of an OpenAI-compatible API").env(
        "TOOLCHARTER_MODEL_URL",
      ),
    )
    .addOption(
      new Option(
        "--model <name>",
        "the model to ask; its key is read from TOOLCHARTER_MODEL_KEY",
      ).env("TOOLCHARTER_MODEL"),
    )
    .option("--timeout <seconds>", "how long to wait for each answer (default: 30)", parseSeconds)
    .option("--lexical", "rank by shared words, even when an endpoint is set")
    .action(select);
};

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= 3600))
    throw new InvalidArgumentError("Expected seconds, up to 3600.");
  return seconds;
}

async function select(target: string, options: SelectOptions): Promise<void> {
  const workspace = readWorkspace(target);
  if (workspace.rejected.length > 0) {
    printRejections(workspace.rejected);
    throw new CommandError(
      "Some tools cannot be read, so the others would be tested without them.",
    );
  }
  const test = await testerFor(options, workspace);
  const reports: NamedReport[] = [];
  for (const [name, contracts] of toolsetsIn(workspace, options.name)) {
    reports.push({ name, ...(await test(contracts)) });
  }
  const results = reports.flatMap((report) => report.results);
  if (results.length === 0) {
    throw new CommandError(
      `No contract in ${target} has prompts. Add some, such as "prompts": [{"text": "…"}].`,
    );
  }

  const passed = reports.every((report) => report.passed);
  if (options.json) printJson({ passed, method: reports[0]?.method, reports });
  else printReports(reports);
  if (!passed) exitWithFindings();
  // A prompt that got no answer was not tested.
  if (results.some(({ outcome }) => outcome === "error")) process.exitCode = 2;
}

async function testerFor(
  { endpoint: url, model, timeout, lexical }: SelectOptions,
  { shared }: Workspace,
): Promise<(contracts: Contract[]) => SelectionReport | Promise<SelectionReport>> {
  if (lexical || (!url && !model)) return testSelection;
  if (!url || !model) throw new CommandError("Asking a model needs both --endpoint and --model.");
  if (!/^https?:\/\/[^@/]+(\/|$)/.test(url) || !URL.canParse(url)) {
    throw new CommandError(
      "The endpoint must be an http or https address, with no password in it.",
    );
  }
  const [{ chooserFor }, { testSelectionWithModel }] = await Promise.all([
    import("../../live/model.ts"),
    import("../../engine/selection/model.ts"),
  ]);
  const key = process.env.TOOLCHARTER_MODEL_KEY?.trim();
  const timeoutMs = timeout && Math.ceil(timeout * 1000);
  const chooser = chooserFor({ url, model, key, timeoutMs }, { shared });
  return (contracts) => testSelectionWithModel(contracts, chooser, { shared });
}

/** Each server and each toolset is what some agent is shown, so each is tested on its own. */
function toolsetsIn({ servers, toolsets }: Workspace, wanted?: string): [string, Contract[]][] {
  const sets = new Map(
    servers.map(({ name, tools }) => [name, tools.map((tool) => tool.contract)]),
  );
  for (const [name, { tools }] of Object.entries(toolsets)) {
    const members = tools.map(({ server, tool, as }) => {
      const contract = sets.get(server)?.find((candidate) => candidate.name === tool);
      if (!contract)
        throw new CommandError(`The toolset ${name} names ${server}/${tool}, which is not here.`);
      return { ...contract, name: as ?? tool };
    });
    sets.set(name, members);
  }
  if (wanted !== undefined && !sets.has(wanted)) {
    throw new CommandError(
      `There is no ${excerptOf(wanted)} here, only ${listOf([...sets.keys()])}.`,
    );
  }
  return [...sets].filter(([name]) => wanted === undefined || name === wanted);
}

function printReports(reports: NamedReport[]): void {
  for (const { name, results, confusions, untested } of reports) {
    const failed = results.filter(({ outcome }) => outcome !== "passed");
    printLine(
      styled("bold", name),
      `: ${results.length - failed.length} of ${countOf(results.length, "prompt")} passed`,
    );
    for (const { tool, text, rewordedFrom, message } of failed) {
      const origin = rewordedFrom === undefined ? "" : ` (near ${excerptOf(rewordedFrom, 100)})`;
      printLine(
        styled("red", "  failed "),
        `${tool}: ${excerptOf(text, 100)}${origin}. ${message}`,
      );
    }
    for (const { expected, picked, prompts } of confusions) {
      const count = countOf(prompts.length, "prompt");
      printLine(
        styled("yellow", "  confused "),
        `${picked} was picked instead of ${expected} for ${count}`,
      );
    }
    if (untested.length > 0) printLine(styled("dim", `  no prompts: ${listOf(untested)}`));
  }
  printLine();
  printLine(reports[0]?.note ?? "");
}
