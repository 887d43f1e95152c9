import { createNode } from "../schema/core.ts";
import { compilePattern, portablePattern } from "../schema/pattern.ts";
import { findValueOfNodes } from "./find.ts";

/** A short, readable string that a pattern matches, unless it is unreadable or matches none. */
export function samplePattern(source: string): string | undefined {
  if (portablePattern(source) === undefined) return undefined;
  const node = createNode({ types: ["string"], pattern: compilePattern(source) });
  const result = findValueOfNodes({ matching: [node] });
  return result.outcome === "found" ? (result.value as string) : undefined;
}
