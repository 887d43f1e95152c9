import path from "node:path";
import type { Edit, PruneScope, PushedDigests } from "../../api/operations/change-shapes.ts";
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

export interface Proposal {
  edits: Edit[];
  prune: PruneScope | undefined;
  pushed: PushedDigests | undefined;
  workspace: Workspace;
  /** The pulled folder whose own documents these are. */
  home: string | undefined;
}

/** Picks one of several servers, or names the only one. */
function chooseServers({ servers }: Workspace, name: string | undefined): WorkspaceServer[] {
  if (name === undefined) return servers;
  const [only, ...others] = servers;
  if (only && only.name !== name && others.length === 0) return [{ ...only, name }];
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
function baselineFor(
  target: string,
  { kind, sharedFile }: Workspace,
): (FolderBaseline & { folder: string }) | undefined {
  for (const folder of [kind !== "file" && target, sharedFile && path.dirname(sharedFile)]) {
    const baseline = folder && readBaseline(folder);
    if (baseline) return { ...baseline, folder };
  }
  return undefined;
}

/** Whether the path is the folder, one of its servers or one of their files. */
function isPartOf(folder: string, target: string, { kind }: Workspace): boolean {
  if (target === "-") return false;
  const depth = path.relative(folder, target).split(path.sep).length;
  return depth === (kind === "file" ? 2 : 1);
}

/** What a file or folder asks of the registry. The registry drops the edits that change nothing. */
export function editsOfWorkspace(target: string, options: ProposalOptions): Proposal {
  const workspace = readWorkspace(target);
  const servers = chooseServers(workspace, options.server);
  servers.forEach(assertUsableName);
  const isWhole = workspace.kind === "registry" && options.server === undefined;
  const { baselines, pushed, folder } = baselineFor(target, workspace) ?? {};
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
  const keepsNames = servers.every((server) => workspace.servers.includes(server));
  const home = folder && keepsNames && isPartOf(folder, target, workspace) ? folder : undefined;
  return { edits, prune: options.prune ? scope : undefined, pushed, workspace, home };
}
