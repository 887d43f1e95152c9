import { onlyRules } from "../../engine/lint/catalogue.ts";
import { lintContracts, lintEach } from "../../engine/lint/lint.ts";
import type { Finding, Severities } from "../../engine/lint/types.ts";
import { remembered } from "../../engine/schema/remember.ts";
import { stemOf } from "../files/layout.ts";
import { createSpanFinder, type Span, spanAt } from "./positions.ts";
import { optionsFor, type SourceServer, type Sources, type SourceToolset } from "./servers.ts";

export type LocatedFinding = Finding & Span & { server: string; file: string };

/** The rules that can find something new when tools of several servers are offered together. */
const TOOLSET_RULES = ["oversized-toolset", "indistinct-description", "overfit-wording"];

const spanFinderOf = remembered(createSpanFinder);

export function findingsIn(sources: Sources, severities: Severities): LocatedFinding[] {
  const ofFiles = sources.brokenFiles.map(({ path, error }) => ({
    ...unreadable("", error.message),
    server: "",
    file: path,
    ...spanAt("line" in error ? error : {}),
  }));
  const ofServers = sources.servers.flatMap((server) =>
    findingsOfServer(server, sources, severities),
  );
  const known = new Set(ofServers.map(({ rule, tool, pointer }) => `${rule} ${tool} ${pointer}`));
  const ofToolsets = sources.toolsets
    .flatMap((toolset) => findingsOfToolset(toolset, sources, severities))
    .filter(
      ({ rule, tool, pointer, aboutServer }) =>
        aboutServer || !known.has(`${rule} ${tool} ${pointer}`),
    );
  return [...ofFiles, ...ofServers, ...ofToolsets];
}

function unreadable(tool: string, message: string): Finding {
  return { rule: "invalid-contract", severity: "error", tool, pointer: "", message };
}

function findingsOfServer(
  server: SourceServer,
  { shared }: Sources,
  severities: Severities,
): LocatedFinding[] {
  const members = server.files.flatMap((file) => file.tools.map((tool) => ({ file, tool })));
  const contracts = members.map(({ tool }) => tool.contract);
  const findings = lintEach(contracts, optionsFor(server, shared, severities));

  const ofEntries = server.files.flatMap((file) =>
    file.unreadable.map(({ tool, pointer, message }) => ({
      ...unreadable(tool, message),
      server: server.name,
      file: file.path,
      ...spanFinderOf(file)(pointer),
    })),
  );
  const ofTools = members.flatMap(({ file, tool }, index) =>
    (findings[index] ?? []).map((finding) => ({
      ...finding,
      server: server.name,
      ...(finding.aboutServer
        ? { file: server.settingsFile ?? file.path, ...spanAt({}) }
        : { file: file.path, ...spanFinderOf(file)(tool.placeOf(finding.pointer)) }),
    })),
  );
  return [...ofEntries, ...ofTools];
}

function findingsOfToolset(
  { file, tools }: SourceToolset,
  { servers, shared }: Sources,
  severities: Severities,
): LocatedFinding[] {
  const absent: Finding[] = [];
  const contracts = tools.flatMap((member) => {
    const found = (servers.find(({ name }) => name === member.server)?.files ?? [])
      .flatMap((source) => source.tools)
      .find(({ contract }) => contract.name === member.tool);
    if (found) return { ...found.contract, name: member.as ?? member.tool };
    const message = `The toolset names ${member.server}/${member.tool}, which is not here.`;
    absent.push(unreadable(member.tool, message));
    return [];
  });
  const options = {
    shared: { $defs: shared },
    severities: { ...severities, ...onlyRules(TOOLSET_RULES) },
  };
  return [...absent, ...lintContracts(contracts, options)].map((finding) => ({
    ...finding,
    server: stemOf(file),
    file,
    ...spanAt({}),
  }));
}
