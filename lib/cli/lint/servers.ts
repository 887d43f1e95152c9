import path from "node:path";
import type { ServerSettings, SharedDefinitions, Toolset } from "../../engine/contract/types.ts";
import { ImportError } from "../../engine/import/error.ts";
import type { LintOptions, Severities } from "../../engine/lint/types.ts";
import { CommandError } from "../command.ts";
import {
  type Layout,
  misplacedToolsIn,
  type ServerFiles,
  SHARED_FILE,
  scanWorkspace,
} from "../files/layout.ts";
import { readObject, readSharedFile, readToolset } from "../files/workspace.ts";
import { readSourceFile, type SourceFile } from "./sources.ts";

export interface SourceServer {
  name: string;
  /** Absent for a lone file, which has nowhere to keep settings. */
  settings?: ServerSettings;
  settingsFile?: string;
  files: SourceFile[];
}

export type SourceToolset = Toolset & { file: string };

export interface Sources {
  servers: SourceServer[];
  shared: SharedDefinitions;
  /** Where the shared types are, or would be written. */
  sharedFile: string;
  toolsets: SourceToolset[];
  brokenFiles: { path: string; error: ImportError | CommandError }[];
}

/** Reads a file or a folder. In a folder, one unreadable file does not stop the others. */
export function readSources(target: string): Sources {
  const layout = scanWorkspace(target);
  const brokenFiles: Sources["brokenFiles"] = misplacedToolsIn(target, layout).map((file) => ({
    path: file,
    error: new CommandError("It is too deep to be linted. Name a folder nearer to it."),
  }));
  if (layout.servers.length + brokenFiles.length === 0) {
    throw new CommandError(`${target} holds no JSON or YAML files with tools in them.`);
  }
  const home = layout.kind === "file" ? path.dirname(target) : target;
  return {
    servers: layout.servers.map((server) => readServer(server, layout.kind, brokenFiles)),
    shared: layout.sharedFile ? readSharedFile(layout.sharedFile) : {},
    sharedFile: layout.sharedFile ?? path.join(home, SHARED_FILE),
    toolsets: readToolsets(layout.toolsetFiles, brokenFiles),
    brokenFiles,
  };
}

function readServer(
  { name, settingsFile, files }: ServerFiles,
  kind: Layout["kind"],
  brokenFiles: Sources["brokenFiles"],
): SourceServer {
  const read = files.flatMap((file) => {
    try {
      return readSourceFile(file);
    } catch (error) {
      if (!(error instanceof ImportError || error instanceof CommandError)) throw error;
      if (kind !== "file") brokenFiles.push({ path: file, error });
      else if (error instanceof ImportError) throw new CommandError(`${file}: ${error.message}`);
      else throw error;
      return [];
    }
  });
  const written = settingsFile ? (readObject(settingsFile) as ServerSettings) : undefined;
  return {
    name,
    settings: written ?? (kind === "file" ? undefined : {}),
    settingsFile,
    files: read,
  };
}

export function optionsFor(
  { name, settings, files }: SourceServer,
  shared: SharedDefinitions,
  severities: Severities,
): LintOptions {
  const $defs = Object.assign({ ...shared }, ...files.map((file) => file.shared));
  return { shared: { $defs }, server: settings && { ...settings, name }, severities };
}

export function readToolsets(
  files: string[],
  brokenFiles: Sources["brokenFiles"],
): SourceToolset[] {
  return files.flatMap((file) => {
    try {
      return { ...readToolset(file), file };
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      brokenFiles.push({ path: file, error });
      return [];
    }
  });
}
