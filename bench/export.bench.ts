/**
 * Exports of all the real tools. The baseline for OpenAI's strict mode is the SDK's own
 * `toStrictJsonSchema`, given each input schema as it was imported; a tool counts for us only if that
 * function returns our export unchanged. Tokens are compared with the same envelope around the
 * untouched schema. Times are the mean for a tool, in the second of two passes.
 */
import { readdirSync, readFileSync } from "node:fs";
import { toStrictJsonSchema } from "openai/lib/transform";
import { countTokens } from "../lib/engine/export/tokens.ts";
import type { ExportedTool, ExportTarget } from "../lib/engine/export/types.ts";
import { importContracts } from "../lib/engine/import/import.ts";
import { jsonEqual } from "../lib/engine/json/value.ts";
import { withCommas } from "../lib/engine/text/phrases.ts";
import { library } from "./built-library.ts";
import { dataPath, formatMilliseconds, type Row, report } from "./harness.ts";

const { exportContract } = library;

const contracts = readdirSync(dataPath("real-tools/servers")).flatMap(
  (file) => importContracts(readFileSync(dataPath("real-tools/servers", file), "utf8")).contracts,
);

function exportAll(target: ExportTarget, strict: boolean): ExportedTool[] {
  return contracts.map((contract) => exportContract(contract, target, { strict }));
}

function strictFormOf(schema: unknown): unknown {
  try {
    return toStrictJsonSchema(schema as Parameters<typeof toStrictJsonSchema>[0]);
  } catch {
    return undefined;
  }
}

function shareOf({ length }: unknown[]): string {
  return `${withCommas(length)} of ${withCommas(contracts.length)}`;
}

function tokenRow(name: string, exports: ExportedTool[]): Row {
  const untouched = contracts.map(({ name, description, inputSchema }) => ({
    type: "function",
    name,
    description,
    parameters: inputSchema,
    strict: false,
  }));
  const [ours, theirs] = [countTokens(exports.map(({ tool }) => tool)), countTokens(untouched)];
  return { case: name, ours: withCommas(ours), baseline: withCommas(theirs), ratio: ours / theirs };
}

function timeRow(target: ExportTarget, strict: boolean): Row {
  exportAll(target, strict);
  const start = performance.now();
  exportAll(target, strict);
  const ours = formatMilliseconds((performance.now() - start) / contracts.length);
  return { case: `Time for a tool: ${target}${strict ? ", strict" : ""}`, ours };
}

const strictExports = exportAll("openai-responses", true);
report("Exports", "Without Toolcharter", [
  {
    case: "Real tools in OpenAI's strict mode",
    ours: shareOf(
      strictExports.filter(
        ({ strict, tool }) => strict && jsonEqual(strictFormOf(tool.parameters), tool.parameters),
      ),
    ),
    baseline: shareOf(contracts.filter(({ inputSchema }) => strictFormOf(inputSchema))),
    goal: "≥ 95%",
  },
  tokenRow("Tokens: OpenAI", exportAll("openai-responses", false)),
  tokenRow("Tokens: OpenAI, strict", strictExports),
  timeRow("anthropic", false),
  timeRow("gemini", false),
  timeRow("openai-responses", true),
]);
