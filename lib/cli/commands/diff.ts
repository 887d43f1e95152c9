import { Option } from "commander";
import { diffContracts } from "../../engine/diff/contracts.ts";
import { diffOfPresence, diffServerSettings, diffToolsets } from "../../engine/diff/settings.ts";
import { diffSharedType, withoutBreaks } from "../../engine/diff/shared-type.ts";
import { diffToolLists } from "../../engine/diff/tool-lists.ts";
import { type ContractDiff, mayBreak, VERDICTS, worstVerdict } from "../../engine/diff/types.ts";
import { getOwn } from "../../engine/json/value.ts";
import {
  CommandError,
  type CommonOptions,
  type ConfigureCommand,
  exitWithFindings,
} from "../command.ts";
import { readWorkspace, type Workspace, type WorkspaceServer } from "../files/workspace.ts";
import { printJson } from "../output.ts";
import { printSections, printSectionsAsMarkdown, type Section } from "../report/diff-sections.ts";

interface DiffCommandOptions extends CommonOptions {
  format: "text" | "json" | "markdown";
}

/** What differs, named by the fields that apply to it. */
type Difference = ContractDiff & {
  server?: string;
  tool?: string;
  type?: string;
  toolset?: string;
};

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<before>", 'the old version: a file, a folder or "-"')
    .argument("<after>", "the new version")
    .addOption(
      new Option("--format <format>", "how to print it")
        .choices(["text", "json", "markdown"])
        .default("text"),
    )
    .action(runDiff);
};

function runDiff(beforePath: string, afterPath: string, options: DiffCommandOptions): void {
  const differences = compare(readWhole(beforePath), readWhole(afterPath)).sort(
    (left, right) => VERDICTS.indexOf(right.verdict) - VERDICTS.indexOf(left.verdict),
  );
  const verdict = worstVerdict(differences.map((difference) => difference.verdict));
  if (mayBreak(verdict)) exitWithFindings();

  if (options.json || options.format === "json") {
    const changes = differences.flatMap(({ changes: own, verdict: _, ...subject }) =>
      own.map((change) => ({ ...subject, ...change })),
    );
    printJson({ verdict, changes });
    return;
  }
  const print = options.format === "markdown" ? printSectionsAsMarkdown : printSections;
  print(differences.map(sectionOf));
}

/** A tool that cannot be read would otherwise look removed, or hide its changes. */
function readWhole(target: string): Workspace {
  const workspace = readWorkspace(target);
  const [first, ...others] = workspace.rejected;
  if (first === undefined) return workspace;
  const place = [first.file, first.tool, first.pointer].filter(Boolean).join(" ");
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  throw new CommandError(`Cannot compare ${place}: ${first.message}${more}`, 2, {
    rejected: workspace.rejected,
  });
}

function compare(before: Workspace, after: Workspace): Difference[] {
  const areRegistries = before.kind === "registry" && after.kind === "registry";
  const isOneServer = before.servers.length <= 1 && after.servers.length <= 1;
  if (!areRegistries && isOneServer) {
    return compareServer(before, after, before.servers[0], after.servers[0]);
  }
  const names = new Set([...after.servers, ...before.servers].map(({ name }) => name));
  const named = (workspace: Workspace, name: string): WorkspaceServer | undefined =>
    workspace.servers.find((server) => server.name === name);
  return [
    ...[...names].flatMap((server) =>
      compareServer(before, after, named(before, server), named(after, server)).map(
        (difference) => ({ server, ...difference }),
      ),
    ),
    ...compareTypes(before, after),
    ...compareToolsets(before, after),
  ].filter(({ verdict }) => verdict !== "same");
}

function compareServer(
  before: Workspace,
  after: Workspace,
  was?: WorkspaceServer,
  is?: WorkspaceServer,
): Difference[] {
  const options = { shared: after.shared, beforeShared: before.shared };
  const [oldTools = [], newTools = []] = [was, is].map((server) =>
    server?.tools.map(({ contract }) => contract),
  );
  const [oldTool, newTool] = [oldTools[0], newTools[0]];
  // Two files of one tool each are two versions of it, whatever they are named.
  const isOneTool =
    before.kind === "file" &&
    after.kind === "file" &&
    oldTools.length === 1 &&
    newTools.length === 1;
  if (isOneTool && oldTool && newTool) {
    const diff = diffContracts(oldTool, newTool, options);
    return diff.verdict === "same" ? [] : [{ tool: newTool.name, ...diff }];
  }
  const tools = diffToolLists(oldTools, newTools, options).tools.map(
    ({ name, verdict, changes }) => ({ tool: name, verdict, changes }),
  );
  const hasSettings = was && is && before.kind !== "file" && after.kind !== "file";
  const settings = hasSettings
    ? diffServerSettings(was.settings ?? {}, is.settings ?? {})
    : undefined;
  return settings && settings.verdict !== "same"
    ? [...tools, { server: is?.name, ...settings }]
    : tools;
}

/** The tools that use a type carry its breaks, so a type's own entry only asks for review. */
function compareTypes(before: Workspace, after: Workspace): Difference[] {
  const [was, is] = [before.shared.$defs, after.shared.$defs];
  return Object.keys({ ...is, ...was }).map((type) => {
    if (!Object.hasOwn(was, type) || !Object.hasOwn(is, type)) {
      return {
        type,
        ...diffOfPresence("type", type, Object.hasOwn(is, type) ? "added" : "removed"),
      };
    }
    return { type, ...withoutBreaks(diffSharedType(type, before.shared, after.shared)) };
  });
}

function compareToolsets(before: Workspace, after: Workspace): Difference[] {
  return Object.keys({ ...after.toolsets, ...before.toolsets }).map((toolset) => {
    const [was, is] = [getOwn(before.toolsets, toolset), getOwn(after.toolsets, toolset)];
    return {
      toolset,
      ...(was && is
        ? diffToolsets(was, is)
        : diffOfPresence("toolset", toolset, is ? "added" : "removed")),
    };
  });
}

function sectionOf({ server, tool, type, toolset, verdict, changes }: Difference): Section {
  let title = [server, tool].filter(Boolean).join("/");
  if (type !== undefined) title = `type ${type}`;
  if (toolset !== undefined) title = `toolset ${toolset}`;
  return { title, verdict, changes };
}
