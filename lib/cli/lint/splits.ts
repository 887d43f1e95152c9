import { existsSync } from "node:fs";
import path from "node:path";
import { applyFix } from "../../engine/lint/fix.ts";
import type { Fixable } from "../../engine/lint/fix-all.ts";
import { scanWorkspace, stemOf, TOOLSETS_FOLDER } from "../files/layout.ts";
import { readToolsets, type SourceServer, type Sources } from "./servers.ts";

/** Why splitting a tool would break files that are not being linted, if it would. */
export function obstacleToSplit(
  { tool, fix }: Fixable,
  server: SourceServer,
  { sharedFile }: Sources,
): string | undefined {
  const unread: Sources["brokenFiles"] = [];
  const toolset = readToolsets(toolsetFilesIn(path.dirname(sharedFile)), unread).find(({ tools }) =>
    tools.some((member) => member.server === server.name && member.tool === tool),
  );
  if (unread[0]) return `the toolset ${stemOf(unread[0].path)} cannot be read, and may offer it`;
  if (toolset) return `the toolset ${stemOf(toolset.file)} offers it; take it out of that first`;

  const linted = server.files.map((file) => path.resolve(file.path));
  const folder = path.dirname(linted[0] ?? "");
  const first = applyFix({ name: tool, inputSchema: {} }, fix);
  const taken = [first, ...(fix.newContracts ?? [])]
    .map(({ name }) => path.join(folder, `${name}.json`))
    .find((file) => existsSync(file) && !linted.includes(file));
  return taken && `${path.basename(taken)} is there already`;
}

function toolsetFilesIn(registry: string): string[] {
  const hasToolsets = existsSync(path.join(registry, TOOLSETS_FOLDER));
  return hasToolsets ? scanWorkspace(registry).toolsetFiles : [];
}
