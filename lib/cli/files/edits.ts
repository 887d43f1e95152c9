import { statSync } from "node:fs";
import path from "node:path";
import type { Edit, PruneScope } from "../../api/operations/change-shapes.ts";
import { manifestName } from "../../api/operations/registry-shapes.ts";
import { type Subject, subjectKey } from "../../engine/contract/subject.ts";
import { getOwn, type JsonValue } from "../../engine/json/value.ts";
import { typesUsedBy } from "../../engine/shared/references.ts";
import { excerptOf, listOf } from "../../engine/text/phrases.ts";
import { CommandError } from "../command.ts";
import { documentAsPulled, type FolderBaseline, readBaseline } from "./baseline.ts";
import { readWorkspace, type Workspace, type WorkspaceServer } from "./workspace.ts";

export interface ProposalOptions {
  server?: string;
  prune?: boolean;
}

/** Picks one of several servers, or names the only one. */
function chooseServers({ servers }: Workspace, name: string | undefined): WorkspaceServer[] {
  if (name === undefined) return servers;
  const [only, ...others] = servers;
  if (only && others.length === 0) return [{ ...only, name }];
  const chosen = servers.filter((server) => server.name === name);
  if (chosen.length > 0) return chosen;
  const names = listOf(servers.map((server) => server.name)) || "none";
  throw new CommandError(`The folder has no server named ${name}. It has ${names}.`);
}

function assertUsableName({ name }: WorkspaceServer): void {
  const [issue] = manifestName.safeParse(name).error?.issues ?? [];
  if (issue) {
    throw new CommandError(
      `${excerptOf(name)} cannot name a server. ${issue.message} Pass --server.`,
    );
  }
}

/** A server's folder and a tool's file share the baseline of the registry folder around them. */
function baselineFor(target: string, { sharedFile }: Workspace): FolderBaseline | undefined {
  const own = target !== "-" && statSync(target).isDirectory() ? readBaseline(target) : undefined;
  return own ?? (sharedFile === undefined ? undefined : readBaseline(path.dirname(sharedFile)));
}

/** What a file or folder asks of the registry. The registry drops the edits that change nothing. */
export function editsOfWorkspace(
  target: string,
  options: ProposalOptions,
): { edits: Edit[]; prune: PruneScope | undefined; workspace: Workspace } {
  const workspace = readWorkspace(target);
  const servers = chooseServers(workspace, options.server);
  servers.forEach(assertUsableName);
  const isWhole = workspace.kind === "registry" && options.server === undefined;
  const baselines = baselineFor(target, workspace)?.baselines;
  const editOf = (subject: Subject, document: object | boolean): Edit => ({
    ...subject,
    document: document as JsonValue,
    baseline: baselines && (getOwn(baselines, subjectKey(subject)) ?? null),
  });

  const { $defs } = workspace.shared;
  const used = new Set(
    servers.flatMap(({ tools }) => tools.flatMap(({ contract }) => typesUsedBy(contract, $defs))),
  );
  const edits = [
    ...Object.entries($defs)
      .filter(([name]) => isWhole || used.has(name))
      .map(([name, schema]) => editOf({ kind: "type", name }, schema)),
    ...servers.flatMap(({ name: server, settings, tools }) => [
      ...(settings ? [editOf({ kind: "server", name: server }, settings)] : []),
      ...tools.map((tool) => {
        const subject = { kind: "tool", server, name: tool.contract.name } as const;
        return editOf(subject, documentAsPulled(tool, getOwn(baselines, subjectKey(subject))));
      }),
    ]),
    ...Object.entries(isWhole ? workspace.toolsets : {}).map(([name, toolset]) =>
      editOf({ kind: "toolset", name }, toolset),
    ),
  ];
  const scope = { servers: servers.map(({ name }) => name), everything: isWhole, baselines };
  return { edits, prune: options.prune ? scope : undefined, workspace };
}
