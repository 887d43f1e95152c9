import { exportContract } from "@/lib/engine/export/export";
import { countTokens } from "@/lib/engine/export/tokens";
import { EXPORT_TARGETS, type ExportedTool, type ExportTarget } from "@/lib/engine/export/types";
import type { ContractInput } from "./verify";

export interface TargetView extends Pick<ExportedTool, "tool" | "losses" | "strict"> {
  target: ExportTarget;
  tokens: number;
}

export function exportAll({
  contract,
  context,
  strict,
}: ContractInput & { strict: boolean }): TargetView[] {
  return EXPORT_TARGETS.map((target) => {
    const exported = exportContract(contract, target, { ...context, strict });
    const { tool, losses } = exported;
    return { target, tool, losses, strict: exported.strict, tokens: countTokens(tool) };
  });
}
