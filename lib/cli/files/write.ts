import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type {
  Contract,
  ServerSettings,
  SharedDefinitions,
  Toolset,
} from "../../engine/contract/types.ts";
import { SERVER_FILE, SHARED_FILE, TOOLSETS_FOLDER } from "./layout.ts";

export interface RegistryContent {
  shared: SharedDefinitions;
  servers: { name: string; settings?: ServerSettings; contracts: Contract[] }[];
  toolsets?: Record<string, Toolset>;
}

/** The files of a registry folder, by their path inside it. */
export function filesOfRegistry({
  shared,
  servers,
  toolsets = {},
}: RegistryContent): Map<string, unknown> {
  const files = new Map<string, unknown>([[SHARED_FILE, { $defs: shared }]]);
  for (const { name, settings, contracts } of servers) {
    const folder = safeName(name);
    if (settings) files.set(path.join(folder, SERVER_FILE), settings);
    const taken = new Set([SERVER_FILE, SHARED_FILE]);
    for (const contract of contracts) {
      files.set(path.join(folder, claimFileName(contract.name, taken)), contract);
    }
  }
  for (const [name, toolset] of Object.entries(toolsets)) {
    files.set(path.join(TOOLSETS_FOLDER, `${safeName(name)}.json`), toolset);
  }
  return files;
}

/** Writes a value as JSON, and says whether that changed the file. */
export function writeJson(file: string, value: unknown): boolean {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  if (existsSync(file) && readFileSync(file, "utf8") === text) return false;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return true;
}

/** The name inside a file is the tool's; the file's own only has to be distinct on any system. */
function claimFileName(toolName: string, taken: Set<string>): string {
  const stem = safeName(toolName);
  let fileName = `${stem}.json`;
  for (let count = 2; taken.has(fileName.toLowerCase()); count++)
    fileName = `${stem}~${count}.json`;
  taken.add(fileName.toLowerCase());
  return fileName;
}

function safeName(name: string): string {
  return name.replaceAll(/^\.|[^\w.-]/g, "_");
}
