import type { Contract } from "../../engine/contract/types.ts";
import { addTo } from "../../engine/json/buckets.ts";
import { excerptOf, listOf } from "../../engine/text/phrases.ts";
import { closestName } from "../../engine/text/suggest.ts";
import type { Workspace } from "./workspace.ts";

export interface FoundTool {
  server: string;
  contract: Contract;
}

export function toolsOf({ servers }: Workspace): FoundTool[] {
  return servers.flatMap(({ name, tools }) =>
    tools.map(({ contract }) => ({ server: name, contract })),
  );
}

/** Finds tools by name, by `server/name`, or as clients prefix them. A string says why there is none. */
export function createToolFinder(workspace: Workspace): (name: string) => FoundTool | string {
  const tools = toolsOf(workspace);
  const byName = new Map<string, FoundTool[]>();
  for (const tool of tools) {
    const { server } = tool;
    for (const prefix of ["", `${server}/`, `${server}__`, `mcp__${server}__`]) {
      addTo(byName, prefix + tool.contract.name, tool);
    }
  }
  return (name) => {
    const matches = byName.get(name) ?? [];
    if (matches.length === 1 && matches[0]) return matches[0];
    if (matches.length > 1) {
      const choices = matches.map(({ server, contract }) => `${server}/${contract.name}`);
      return `Several servers have a tool named ${name}. Name it as ${listOf(choices, "or")}.`;
    }
    const rejection = workspace.rejected.find(({ tool }) => tool === name);
    if (rejection) return `${name} cannot be used: ${rejection.message} (at ${rejection.pointer})`;
    const meant = closestName(
      name,
      tools.map(({ contract }) => contract.name),
    );
    return `No tool is named ${excerptOf(name)}.${meant ? ` Did you mean ${meant}?` : ""}`;
  };
}
