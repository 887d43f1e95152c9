import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Contract, SharedDefinitions } from "../../engine/contract/types.ts";
import { readDocument } from "../../engine/import/document.ts";
import { addTo } from "../../engine/json/buckets.ts";
import { getAtPointer, withValueAt } from "../../engine/json/pointer.ts";
import { isJsonObject, type JsonValue } from "../../engine/json/value.ts";
import { fixContracts } from "../../engine/lint/fix-all.ts";
import type { Finding, Severities } from "../../engine/lint/types.ts";
import { CommandError } from "../command.ts";
import { readText } from "../files/read.ts";
import { writeJson, writeText } from "../files/write.ts";
import { rewritten } from "./rewrite.ts";
import { optionsFor, readSources, type SourceServer, type Sources } from "./servers.ts";
import type { SourceFile, SourceTool } from "./sources.ts";
import { obstacleToSplit } from "./splits.ts";

export interface FixReport {
  fixed: Finding[];
  written: Set<string>;
  /** Files and tools that were left as they are, with the reason. */
  skipped: Map<string, string>;
}

/** Makes every offered fix in the files at a path. */
export function fixFiles(target: string, severities: Severities, report: FixReport): void {
  if (target === "-") throw new CommandError("--fix needs a file to write to, not standard input.");
  let typeCount: number;
  let sources: Sources;
  // A type extracted for one server may match a shape in another that was fixed before it.
  do {
    sources = readSources(target);
    typeCount = Object.keys(sources.shared).length;
    for (const server of sources.servers) fixServer(server, sources, severities, report);
  } while (sources.servers.length > 1 && Object.keys(sources.shared).length > typeCount);
}

function obstacleIn(file: SourceFile): string | undefined {
  if (file.tools.some((tool) => !tool.isContract)) {
    return "it is not in MCP's form; run toolcharter import on it first";
  }
  if (file.unreadable.length > 0) return "part of it cannot be read";
  return rewritten(file, file.value) === undefined
    ? "it has YAML aliases or several documents"
    : undefined;
}

function fixServer(
  server: SourceServer,
  sources: Sources,
  severities: Severities,
  report: FixReport,
): void {
  const files = server.files.filter((file) => {
    const obstacle = obstacleIn(file);
    if (obstacle) report.skipped.set(file.path, obstacle);
    return obstacle === undefined;
  });
  const tools = files.flatMap((file) => file.tools);
  const { contracts, origins, sharedTypes, fixed } = fixContracts(
    tools.map((tool) => tool.contract),
    {
      ...optionsFor(server, sources.shared, severities),
      accepts: (finding) => {
        const obstacle = finding.fix.newContracts && obstacleToSplit(finding, server, sources);
        if (obstacle) report.skipped.set(finding.tool, obstacle);
        return !obstacle;
      },
      siblings: server.files
        .filter((file) => !files.includes(file))
        .flatMap((file) => file.tools.map((tool) => tool.contract)),
    },
  );
  const parts = new Map<SourceTool | undefined, Contract[]>();
  for (const [index, contract] of contracts.entries())
    addTo(parts, tools[origins[index] ?? 0], contract);

  // Every text is made before any is written, and what is referred to is written first.
  const plans = files.map((file) => planFor(file, parts));
  addSharedTypes(sharedTypes, sources, report);
  for (const { file, text, newContracts } of plans) {
    for (const contract of newContracts) {
      const free = freePath(path.dirname(file.path), contract.name);
      writeJson(free, contract);
      report.written.add(free);
    }
    if (text !== file.text) writeFixed(file.path, text, report);
  }
  for (const finding of fixed) report.fixed.push(finding);
}

/** A split's other parts join the end of their list, or get files of their own. */
function planFor(file: SourceFile, parts: Map<SourceTool | undefined, Contract[]>) {
  let value = file.value;
  const newContracts: Contract[] = [];
  for (const tool of file.tools) {
    const [first, ...others] = parts.get(tool) ?? [];
    if (first !== tool.contract) value = withValueAt(value, tool.pointer, first as JsonValue);
    const list = tool.pointer.replace(/\/[^/]*$/, "");
    for (const other of others) {
      if (!Array.isArray(getAtPointer(value, list))) newContracts.push(other);
      else value = withValueAt(value, `${list}/-`, other as JsonValue);
    }
  }
  return { file, text: value === file.value ? file.text : textFor(file, value), newContracts };
}

function textFor(
  file: Pick<SourceFile, "path" | "text" | "value" | "format">,
  value: JsonValue,
): string {
  const text = rewritten(file, value);
  if (text === undefined) throw new CommandError(`${file.path} cannot be rewritten without loss.`);
  return text;
}

function addSharedTypes(types: SharedDefinitions, sources: Sources, report: FixReport): void {
  if (Object.keys(types).length === 0) return;
  const { sharedFile, shared } = sources;
  const text = existsSync(sharedFile) ? readText(sharedFile) : "{}\n";
  const file = { path: sharedFile, text, ...readDocument(text) };
  const written = getAtPointer(file.value, "/$defs");
  const $defs = { ...(isJsonObject(written) && written), ...types };
  writeFixed(sharedFile, textFor(file, withValueAt(file.value, "/$defs", $defs)), report);
  Object.assign(shared, types);
}

function freePath(folder: string, name: string): string {
  let file = path.join(folder, `${name}.json`);
  for (let count = 2; existsSync(file); count++) file = path.join(folder, `${name}~${count}.json`);
  return file;
}

function writeFixed(file: string, text: string, { written }: FixReport): void {
  const hasByteOrderMark = existsSync(file) && readFileSync(file, "utf8").startsWith("\uFEFF");
  writeText(file, hasByteOrderMark ? `\uFEFF${text}` : text);
  written.add(file);
}
