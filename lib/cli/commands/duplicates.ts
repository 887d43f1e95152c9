import {
  type DuplicateCluster,
  extractType,
  findDuplicates,
} from "../../api/operations/shared-types.ts";
import { countOf, excerptOf, listOf } from "../../engine/text/phrases.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";

interface DuplicatesOptions extends CommonOptions {
  server?: string;
  limit: number;
  extract?: string;
  name?: string;
}

export const configure: ConfigureCommand = (command) => {
  command
    .option("--server <name>", "look only at this server's tools")
    .option("--limit <count>", "how many shapes to list", parseNumber, 20)
    .option("--extract <id>", "open a change request that makes this shape a shared type")
    .option("--name <type>", "with --extract: the new type's name")
    .action(runDuplicates);
};

async function runDuplicates({
  server,
  limit,
  extract,
  name,
  json,
}: DuplicatesOptions): Promise<void> {
  if ((extract === undefined) !== (name === undefined)) {
    throw new CommandError("--extract and --name go together.");
  }
  const client = connectToRegistry();
  if (extract !== undefined && name !== undefined) {
    const opened = await client.call(extractType, { variantId: extract, name, server });
    const tools = countOf(opened.toolCount, "tool");
    if (json) printJson(opened);
    else printLine(`Change request ${opened.changeRequest} extracts ${name} from ${tools}.`);
    return;
  }
  const found = await client.call(findDuplicates, { server, limit });
  if (json) return printJson(found);
  if (found.total === 0) return printLine("No shape is repeated.");
  found.clusters.forEach(printCluster);
  printLine(
    `${countOf(found.total, "repeated shape")}. Extract one with --extract ID --name TYPE.`,
  );
}

function printCluster({ name, toolCount, variants }: DuplicateCluster): void {
  printLine(styled("bold", name), `  in ${countOf(toolCount, "tool")}`);
  for (const { id, schema, uses, differences } of variants) {
    const tools = listOf([...new Set(uses.map(({ tool }) => tool))], "and", 3);
    printLine("  ", styled("cyan", id), `  ${excerptOf(schema, 100)}`);
    printLine(styled("dim", `    ${tools}`));
    for (const difference of differences) printLine("    ", styled("yellow", difference));
  }
  printLine();
}
