import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import type { Notify } from "./error.ts";
import { replaceKey } from "./restate.ts";

/** How to tell that a list is meant as one of a contract's own, even if it has a mistake in it. */
const OWN_LISTS: Record<string, (item: JsonObject) => boolean> = {
  examples: (item) => "name" in item || "arguments" in item,
  errors: (item) => "class" in item || (typeof item.code === "string" && "message" in item),
};

/**
 * MCP lets a server put any field on a tool, and some use the names of ours for notes of their
 * own. Those are kept under another name, so that the tool is not lost to them.
 */
export function setForeignFieldsAside(tool: JsonObject, notify: Notify): JsonObject {
  let current = tool;
  for (const [field, isOwn] of Object.entries(OWN_LISTS)) {
    const value = tool[field];
    if (value === undefined || `x-${field}` in tool) continue;
    const items: JsonValue[] = [value].flat();
    if (items.length === 0 || items.some((item) => isJsonObject(item) && isOwn(item))) continue;
    notify(`/${field}`, `Kept ${field} as x-${field}, since it is not in a contract's form.`);
    current = replaceKey(current, field, { [`x-${field}`]: value });
  }
  return current;
}
