import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { readDocument } from "../../engine/import/document.ts";
import { findEntries } from "../../engine/import/entries.ts";
import { isOpenApi } from "../../engine/import/openapi/operations.ts";
import { isJsonObject } from "../../engine/json/value.ts";
import { CommandError } from "../command.ts";
import { readText } from "./read.ts";

export const SHARED_FILE = "shared.json";
export const SERVER_FILE = "_server.json";
export const TOOLSETS_FOLDER = "_toolsets";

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
    if (content === "list") servers.push({ name: stemOf(file), files: [file] });
    if (content === "tool") singleTools.push(file);
  }
  const isRegistry = servers.length > 0 || existsSync(path.join(folder, SHARED_FILE));
  if (singleTools.length > 0) servers.push({ name: folderNameOf(folder), files: singleTools });

  const toolsets = path.join(folder, TOOLSETS_FOLDER);
  const toolsetFiles = existsSync(toolsets) ? definitionFilesIn(toolsets) : [];
  return { kind: isRegistry ? "registry" : "server", sharedFile, servers, toolsetFiles };
}

/** A tool one folder too deep would be left out, and then pruned. This finds one in each such folder. */
export function misplacedToolsIn(target: string, { kind }: Layout): string[] {
  if (kind === "file") return [];
  const serverFolders = isServerFolder(target) ? [target] : foldersIn(target);
  return serverFolders
    .flatMap(foldersIn)
    .flatMap((folder) => definitionFilesIn(folder).find(holdsTools) ?? []);
}

function holdsTools(file: string): boolean {
  try {
    return findEntries(readDocument(readText(file)).value).some(
      ({ entry }) => isJsonObject(entry) && "inputSchema" in entry,
    );
  } catch {
    return false;
  }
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

/** A file that cannot be parsed counts as a tool, so that its error is reported. */
function contentOf(file: string): "tool" | "list" | "other" {
  let document: ReturnType<typeof readDocument>["value"];
  try {
    document = readDocument(readText(file)).value;
    if (isOpenApi(document)) return "list";
  } catch {
    return "tool";
  }
  try {
    return findEntries(document)[0]?.pointer === "" ? "tool" : "list";
  } catch {
    return /^(package(-lock)?|[tj]sconfig.*|biome|compose)$/.test(stemOf(file)) ? "other" : "tool";
  }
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
