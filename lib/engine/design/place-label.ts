import { parsePointer } from "../json/pointer.ts";
import { appendPath } from "../text/field-path.ts";

/** The field that a place in a contract's schemas is about, such as `filters[].name`. */
export function fieldLabelOf(pointer: string): string | undefined {
  const [part, ...segments] = parsePointer(pointer);
  if (part !== "inputSchema" && part !== "outputSchema") return undefined;
  let path = "";
  while (segments.length > 0) {
    const keyword = segments.shift();
    const name = keyword === "properties" || keyword === "$defs" ? segments.shift() : undefined;
    if (name !== undefined) path = appendPath(path, name);
    else if (keyword === "items") path += "[]";
  }
  if (path === "") return undefined;
  return part === "outputSchema" ? `result ${path}` : path;
}
