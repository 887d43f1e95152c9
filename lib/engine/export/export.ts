import type { Contract } from "../contract/types.ts";
import { toManifestTool } from "../manifest/manifest.ts";
import type { ExportedTool, ExportedTools, ExportOptions, ExportTarget } from "./types.ts";

export function exportContract(
  contract: Contract,
  _target: ExportTarget,
  options: ExportOptions = {},
): ExportedTool {
  const tool = toManifestTool(contract, options);
  return { tool, name: tool.name, strict: false, losses: [], restore: (value) => value };
}

export function exportTools(
  contracts: readonly Contract[],
  target: ExportTarget,
  options?: ExportOptions,
): ExportedTools {
  const exports = contracts.map((contract) => exportContract(contract, target, options));
  return {
    tools: exports.map(({ tool }) => tool),
    exports,
    restore: (name, value) => ({ name, arguments: value }),
  };
}
