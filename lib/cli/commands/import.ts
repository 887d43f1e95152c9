import { existsSync } from "node:fs";
import path from "node:path";
import { ImportError } from "../../engine/import/error.ts";
import { importContracts } from "../../engine/import/import.ts";
import { listOperations } from "../../engine/import/openapi/operations.ts";
import type { ImportResult } from "../../engine/import/types.ts";
import { type JsonValue, jsonEqual } from "../../engine/json/value.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { SHARED_FILE, stemOf } from "../files/layout.ts";
import { HEADER_OPTION, isHttpAddress, serverAtAddress } from "../files/live-server.ts";
import { labelOf, readJson, readText } from "../files/read.ts";
import { readObject, readSharedFile } from "../files/workspace.ts";
import { FileNamer, writeJson } from "../files/write.ts";
import { printJson, printLine, printNote, styled } from "../output.ts";
import { printNotices, printRejections } from "../report/import-notes.ts";

interface ImportCommandOptions extends CommonOptions {
  stdio?: boolean;
  header?: string[];
  operation?: string[];
  listOperations?: boolean;
  out?: string;
  server?: string;
  force?: boolean;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<source...>", 'a file, "-", a live server\'s URL, or with --stdio its command')
    .option("--stdio", "start the server by the command that follows --")
    .option(...HEADER_OPTION)
    .option("--operation <id...>", "import only these operations of an OpenAPI document")
    .option("--list-operations", "list an OpenAPI document's operations instead")
    .option("--out <folder>", "write the contracts into this registry folder")
    .option("--server <name>", "the server's name in that folder; by default the file's")
    .option("--force", "replace files and shared types there that differ")
    .action((source: string[], options: ImportCommandOptions) =>
      runImport(source, options).catch((error) => {
        if (!(error instanceof ImportError) || isLive(source, options)) throw error;
        throw new CommandError(`${labelOf(source[0] ?? "")}: ${error.message}`);
      }),
    );
};

async function runImport(source: string[], options: ImportCommandOptions): Promise<void> {
  const server = options.out && serverNameOf(source, options);
  const text = await readSource(source, options);
  if (options.listOperations) return printOperations(text, options);

  const result = importContracts(text, { operations: options.operation });
  if (result.rejected.length > 0) exitWithFindings();
  const written = server && writeFolder(result, server, options);
  if (options.json) return printJson({ ...result, written });

  printNotices(result.notices);
  printRejections(result.rejected);
  const tools = countOf(result.contracts.length, "tool");
  if (written) return printLine(`Imported ${tools}, and wrote ${countOf(written.length, "file")}.`);
  if (result.shared) printNote("These tools use shared types. Pass --out to write those too.");
  printJson({ tools: result.contracts });
}

function isLive([first = ""]: string[], { stdio }: ImportCommandOptions): boolean {
  return stdio === true || isHttpAddress(first);
}

async function readSource(words: string[], options: ImportCommandOptions): Promise<string> {
  const [first = "", ...args] = words;
  if (!options.stdio && args.length > 0) throw new CommandError("Import one source at a time.");
  if (!isLive(words, options)) return readText(first);

  const { listLiveTools } = await import("../../live/list-tools.ts");
  const server = options.stdio ? { command: first, args } : serverAtAddress(first, options.header);
  return JSON.stringify({ tools: await listLiveTools(server) });
}

function printOperations(text: string, { json }: ImportCommandOptions): void {
  const operations = listOperations(text);
  if (!operations) throw new CommandError("This is not an OpenAPI document.");
  if (json) {
    printJson({ operations });
    return;
  }
  for (const { id, method, path: route, summary } of operations) {
    printLine(styled("bold", id), `  ${method} ${route}  `, styled("dim", summary));
  }
}

function serverNameOf(words: string[], options: ImportCommandOptions): string {
  const [source = ""] = words;
  if (options.server) return options.server;
  if (source === "-" || isLive(words, options)) {
    throw new CommandError("Name the server with --server.");
  }
  return stemOf(source);
}

/** Adds the result to a registry folder, and returns the files that changed. */
function writeFolder(
  result: ImportResult,
  name: string,
  { out = ".", force }: ImportCommandOptions,
): string[] {
  const sharedFile = path.join(out, SHARED_FILE);
  const existingTypes = existsSync(sharedFile) ? readSharedFile(sharedFile) : {};
  const shared = { ...existingTypes, ...result.shared?.$defs };
  const namer = new FileNamer();
  const tools = result.contracts.map((value) => ({
    file: path.join(out, namer.fileFor({ kind: "tool", server: name, name: value.name })),
    value,
  }));
  const sharedDocument = { ...(existsSync(sharedFile) && readObject(sharedFile)), $defs: shared };
  const files = [{ file: sharedFile, value: sharedDocument }, ...tools].filter(
    ({ file, value }) => !alreadyHolds(file, value),
  );

  const replaced = [
    ...Object.keys(existingTypes).filter((type) => !jsonEqual(existingTypes[type], shared[type])),
    ...files.map(({ file }) => file).filter((file) => file !== sharedFile && existsSync(file)),
  ];
  if (replaced.length > 0 && !force) {
    const names = listOf(replaced, "and", 5);
    throw new CommandError(`This would replace ${names}. Pass --force to do so.`, 1);
  }
  return files.filter(({ file, value }) => writeJson(file, value)).map(({ file }) => file);
}

function alreadyHolds(file: string, value: JsonValue): boolean {
  try {
    return jsonEqual(readJson(file), value);
  } catch {
    return false;
  }
}
