import { appendPointer } from "@/lib/engine/json/pointer";
import type { JsonValue } from "@/lib/engine/json/value";

export interface JsonLine {
  /** The value that this line opens, holds or closes. */
  pointer: string;
  depth: number;
  key?: string;
  /** A scalar as JSON, or brackets. */
  text: string;
  kind: "string" | "scalar" | "open" | "close";
  comma: boolean;
}

/** The lines of `JSON.stringify(value, null, 2)`, each with the pointer that it belongs to. */
export function jsonLinesOf(root: JsonValue): JsonLine[] {
  const lines: JsonLine[] = [];

  function visit(value: JsonValue, place: Omit<JsonLine, "text" | "kind">): void {
    const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
    const entries = members.filter(([, child]) => child !== undefined);
    if (entries.length === 0) {
      const kind = typeof value === "string" ? "string" : "scalar";
      lines.push({ ...place, kind, text: JSON.stringify(value) });
      return;
    }
    const isArray = Array.isArray(value);
    lines.push({ ...place, kind: "open", text: isArray ? "[" : "{", comma: false });
    entries.forEach(([key, child], index) => {
      visit(child, {
        pointer: appendPointer(place.pointer, key),
        depth: place.depth + 1,
        key: isArray ? undefined : key,
        comma: index < entries.length - 1,
      });
    });
    lines.push({ ...place, key: undefined, kind: "close", text: isArray ? "]" : "}" });
  }

  visit(root, { pointer: "", depth: 0, comma: false });
  return lines;
}

/** The pointer itself when the value has it, or else the nearest ancestor that it has. */
export function nearestPointer(lines: JsonLine[], pointer: string): string {
  let nearest = pointer;
  while (nearest !== "" && !lines.some((line) => line.pointer === nearest)) {
    nearest = nearest.slice(0, Math.max(0, nearest.lastIndexOf("/")));
  }
  return nearest;
}
