import type { JsonValue } from "../json/value.ts";
import { interpretNode } from "../validate/interpret.ts";
import { nodeAt } from "./lowered.ts";
import type { Place } from "./places.ts";
import type { LintedTool } from "./tool.ts";

/** Why a place refuses a value, in the words of the error that an agent would get. */
export function refusalOf(tool: LintedTool, place: Place, value: JsonValue): string | undefined {
  const node = nodeAt(tool, place);
  return node && interpretNode(node, { subject: "It" })(value).violations[0]?.message;
}
