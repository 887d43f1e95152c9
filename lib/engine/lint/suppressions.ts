import { isWithinPointer } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import type { LintedTool } from "./tool.ts";

export function hasReason({ reason }: JsonObject): boolean {
  return typeof reason === "string" && reason.trim() !== "";
}

/** A suppression counts only with a reason. It covers its pointer, or else the whole tool. */
export function suppressionsOf(tool: LintedTool): (rule: string, pointer: string) => boolean {
  const suppressions = tool
    .entriesOf("suppressions")
    .map(({ entry }) => entry)
    .filter(hasReason);
  return (rule, pointer) =>
    suppressions.some(
      (suppression) =>
        suppression.rule === rule && isWithinPointer(pointer, String(suppression.pointer ?? "")),
    );
}
