import type {
  Contract,
  ServerSettings,
  SharedDefinitions,
  Toolset,
} from "../../engine/contract/types.ts";
import { ImportError } from "../../engine/import/error.ts";
import { importWithSources } from "../../engine/import/import.ts";
import type { ImportNote } from "../../engine/import/types.ts";
import {
  getOwn,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  jsonEqual,
} from "../../engine/json/value.ts";
import { CommandError } from "../command.ts";
import {
  type Layout,
  misplacedToolsIn,
  type ServerFiles,
  scanWorkspace,
  stemOf,
} from "./layout.ts";
import { labelOf, readJson, readText } from "./read.ts";

export interface WorkspaceTool {
  contract: Contract;
  file: string;
  /** Where the tool stands in its file. */
  pointer: string;
}

export interface WorkspaceServer {
  name: string;
  settings?: ServerSettings;
  tools: WorkspaceTool[];
}

export type FileNote = ImportNote & { file: string };

export interface Workspace {
  kind: Layout["kind"];
  servers: WorkspaceServer[];
  /** The nearest `shared.json`, with the types that an OpenAPI document brought. */
  shared: { $defs: SharedDefinitions };
  sharedFile?: string;
  toolsets: Record<string, Toolset>;
  toolsetFiles: string[];
  notices: FileNote[];
  /** Tools and files that were left out. Never treat those as deleted. */
  rejected: FileNote[];
}

/** Reads a file, a server's folder or a registry folder, importing each definition in it. */
export function readWorkspace(target: string): Workspace {
  const layout = scanWorkspace(target);
  const { kind, sharedFile, servers, toolsetFiles } = layout;
  const toolsets = toolsetFiles.map((file) => [stemOf(file), readToolset(file)]);
  const workspace: Workspace = {
    kind,
    servers: [],
    shared: { $defs: sharedFile ? readSharedFile(sharedFile) : {} },
    sharedFile,
    toolsets: Object.fromEntries(toolsets),
    toolsetFiles,
    notices: [],
    rejected: misplacedToolsIn(target, layout).map((file) => ({
      file,
      tool: stemOf(file),
      pointer: "",
      message:
        "It is too deep to be read. Keep tools as SERVER/TOOL.json, or name a folder nearer to it.",
    })),
  };
  if (servers.length + workspace.rejected.length === 0 && kind !== "registry") {
    throw new CommandError(`${target} holds no JSON or YAML files with tools in them.`);
  }
  for (const server of servers) workspace.servers.push(readServer(server, workspace));
  return workspace;
}

export function readSharedFile(file: string): SharedDefinitions {
  const { $defs } = readObject(file);
  if (!isJsonObject($defs)) throw new CommandError(`${file} must hold {"$defs": {…}}.`);
  return $defs as SharedDefinitions;
}

export function readObject(file: string): JsonObject {
  const value = readJson(file);
  if (!isJsonObject(value)) throw new CommandError(`${file} must hold a JSON object.`);
  return value;
}

export function readToolset(file: string): Toolset {
  const toolset = readObject(file);
  const isMember = (member: JsonValue): boolean =>
    isJsonObject(member) &&
    [member.server, member.tool, member.as ?? ""].every((name) => typeof name === "string");
  if (Array.isArray(toolset.tools) && toolset.tools.every(isMember)) return toolset as Toolset;
  throw new CommandError(`${file} must hold {"tools": [{"server": "…", "tool": "…"}, …]}.`);
}

function readServer(
  { name, settingsFile, files }: ServerFiles,
  workspace: Workspace,
): WorkspaceServer {
  const tools = new Map<string, WorkspaceTool>();
  for (const file of files) {
    for (const tool of readTools(file, workspace)) {
      const earlier = tools.get(tool.contract.name);
      if (earlier) {
        const message = `${earlier.file} defines a tool of the same name.`;
        workspace.rejected.push({ file, tool: tool.contract.name, pointer: "/name", message });
      } else {
        tools.set(tool.contract.name, tool);
      }
    }
  }
  const settings = settingsFile ? (readObject(settingsFile) as ServerSettings) : undefined;
  return { name, settings, tools: [...tools.values()] };
}

function readTools(file: string, workspace: Workspace): WorkspaceTool[] {
  try {
    const shared = workspace.sharedFile ? workspace.shared : undefined;
    const { result, sources } = importWithSources(readText(file), { shared });
    addTypes(workspace.shared.$defs, result.shared?.$defs ?? {});
    for (const note of result.notices) workspace.notices.push({ file, ...note });
    for (const note of result.rejected) workspace.rejected.push({ file, ...note });
    return result.contracts.map((contract) => ({
      contract,
      file,
      pointer: sources.get(contract.name) ?? "",
    }));
  } catch (error) {
    if (!(error instanceof ImportError || error instanceof CommandError)) throw error;
    const message =
      error instanceof ImportError ? `${labelOf(file)}: ${error.message}` : error.message;
    if (workspace.kind === "file") throw new CommandError(message);
    workspace.rejected.push({ file, tool: stemOf(file), pointer: "", message: error.message });
    return [];
  }
}

function addTypes(existing: SharedDefinitions, added: SharedDefinitions): void {
  for (const [name, schema] of Object.entries(added)) {
    const present = getOwn(existing, name);
    if (present !== undefined && !jsonEqual(present, schema)) {
      throw new ImportError(`Its component ${name} differs from the shared type of that name.`);
    }
  }
  Object.assign(existing, added);
}
