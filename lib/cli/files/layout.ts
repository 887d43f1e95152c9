import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { readDocument } from "../../engine/import/document.ts";
import { type Entry, findEntries } from "../../engine/import/entries.ts";
import { isOpenApi } from "../../engine/import/openapi/operations.ts";
import { toMcpShape } from "../../engine/import/providers.ts";
import { isJsonObject } from "../../engine/json/value.ts";
import { CommandError } from "../command.ts";
import { readText } from "./read.ts";

export const SHARED_FILE = "shared.json";
export const SERVER_FILE = "_server.json";
export const TOOLSETS_FOLDER = "_toolsets";

/** What stands at the top of many repositories, and is no failed attempt at a tool. */
const PROJECT_FILE = /^(package(-lock)?|pnpm-.*|[tj]sconfig.*|biome|renovate|(docker-)?compose.*)$/;

export interface ServerFiles {
  name: string;
  settingsFile?: string;
  files: string[];
}

export interface Layout {
  /** What the path named. Only a registry folder speaks for the shared types and toolsets. */
  kind: "file" | "server" | "registry";
  sharedFile?: string;
  servers: ServerFiles[];
  toolsetFiles: string[];
}

/** Finds the files that a path stands for: one file, a server's folder or a registry folder. */
export function scanWorkspace(target: string): Layout {
  if (target === "-") {
    const servers = [{ name: "stdin", files: [target] }];
    return { kind: "file", sharedFile: nearestSharedFile("."), servers, toolsetFiles: [] };
  }
  if (!existsSync(target)) throw new CommandError(`There is no file or folder at ${target}.`);
  if (statSync(target).isDirectory()) return scanFolder(target);

  const folder = path.dirname(target);
  if (path.basename(target) === SHARED_FILE) {
    throw new CommandError(`${target} holds shared types, not tools. Name its folder instead.`);
  }
  const server = isServerFolder(folder) ? serverIn(folder) : { name: stemOf(target) };
  const servers = [{ ...server, files: [target] }];
  return { kind: "file", sharedFile: nearestSharedFile(folder), servers, toolsetFiles: [] };
}

function scanFolder(folder: string): Layout {
  const sharedFile = nearestSharedFile(folder);
  if (isServerFolder(folder)) {
    return { kind: "server", sharedFile, servers: [serverIn(folder)], toolsetFiles: [] };
  }

  const servers = foldersIn(folder)
    .map(serverIn)
    .filter((server) => server.files.length > 0 || server.settingsFile);

  // Files at the top are whole servers' lists, or single tools of a server named after the folder.
  const singleTools: string[] = [];
  for (const file of definitionFilesIn(folder)) {
    const content = contentOf(file);
    const isList = content === "openapi" || (content !== undefined && content[0]?.pointer !== "");
    if (isList) servers.push({ name: stemOf(file), files: [file] });
    // A file that cannot be read counts as a tool, so that its error is reported.
    else if (content || !PROJECT_FILE.test(stemOf(file))) singleTools.push(file);
  }
  const isRegistry = servers.length > 0 || existsSync(path.join(folder, SHARED_FILE));
  if (singleTools.length > 0) servers.push({ name: folderNameOf(folder), files: singleTools });

  const toolsets = path.join(folder, TOOLSETS_FOLDER);
  const toolsetFiles = existsSync(toolsets) ? definitionFilesIn(toolsets) : [];
  return { kind: isRegistry ? "registry" : "server", sharedFile, servers, toolsetFiles };
}

/** A tool below its server's folder would be left out, and then pruned. This finds one in each folder. */
export function misplacedToolsIn(target: string, { kind, servers }: Layout): string[] {
  if (kind === "file") return [];
  if (isServerFolder(target)) return foldersBelow(target).flatMap(firstToolIn);
  // A folder that is no server may be a whole source tree, so it is not searched to the bottom.
  const isServer = (folder: string): boolean =>
    servers.some(({ name }) => name === path.basename(folder));
  return foldersIn(target)
    .flatMap((folder) => (isServer(folder) ? foldersBelow(folder) : foldersIn(folder)))
    .flatMap(firstToolIn);
}

function firstToolIn(folder: string): string[] {
  const found = definitionFilesIn(folder).find((file) => {
    const content = contentOf(file);
    return Array.isArray(content) && content.some(isDefinition);
  });
  return found === undefined ? [] : [found];
}

/** Recorded calls, which people keep beside their tools, come in the same envelopes. */
function isDefinition(entry: Entry): boolean {
  try {
    const tool = toMcpShape(entry, () => {});
    const schema = isJsonObject(tool.inputSchema) ? tool.inputSchema : {};
    const isDescribed = "description" in tool || "type" in schema || "properties" in schema;
    return isDescribed && "name" in tool && !("arguments" in tool);
  } catch {
    return false;
  }
}

/** Undefined for a file that cannot be read, or in which import would find nothing. */
function contentOf(file: string): Entry[] | "openapi" | undefined {
  try {
    const { value } = readDocument(readText(file));
    return isOpenApi(value) ? "openapi" : findEntries(value);
  } catch {
    return undefined;
  }
}

/** Links are left out, since they may lead in a circle. */
function foldersBelow(folder: string): string[] {
  return foldersIn(folder)
    .filter((child) => !lstatSync(child).isSymbolicLink())
    .flatMap((child) => [child, ...foldersBelow(child)]);
}

function foldersIn(folder: string): string[] {
  return entriesOf(folder).filter(
    (entry) => statSync(entry).isDirectory() && path.basename(entry) !== TOOLSETS_FOLDER,
  );
}

function isServerFolder(folder: string): boolean {
  if (existsSync(path.join(folder, SERVER_FILE))) return true;
  const isRegistryRoot = existsSync(path.join(folder, SHARED_FILE));
  return !isRegistryRoot && existsSync(path.join(folder, "..", SHARED_FILE));
}

function serverIn(folder: string): ServerFiles {
  const settingsFile = path.join(folder, SERVER_FILE);
  return {
    name: folderNameOf(folder),
    settingsFile: existsSync(settingsFile) ? settingsFile : undefined,
    files: definitionFilesIn(folder),
  };
}

function nearestSharedFile(start: string): string | undefined {
  for (let folder = start; ; folder = path.join(folder, "..")) {
    const candidate = path.join(folder, SHARED_FILE);
    if (existsSync(candidate)) return candidate;
    if (path.resolve(folder) === path.resolve(folder, "..")) return undefined;
  }
}

function entriesOf(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .sort()
    .map((name) => path.join(folder, name))
    .filter((entry) => existsSync(entry));
}

function definitionFilesIn(folder: string): string[] {
  return entriesOf(folder).filter(
    (file) =>
      /\.(jsonc?|ya?ml)$/i.test(file) && ![SHARED_FILE, SERVER_FILE].includes(path.basename(file)),
  );
}

function folderNameOf(folder: string): string {
  return path.basename(path.resolve(folder));
}

export function stemOf(file: string): string {
  return path.parse(file).name;
}
