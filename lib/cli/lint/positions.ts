import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import { createLocator, type TextRange } from "../../engine/json/locate.ts";
import { parsePointer } from "../../engine/json/pointer.ts";
import { createPositionFinder } from "../../engine/json/syntax-error.ts";
import type { SourceFile } from "./sources.ts";

export type Span = Pick<TextRange, "line" | "column" | "endLine" | "endColumn">;

/** Finds the key that names a place. A place that is not there gives its nearest ancestor. */
export function createSpanFinder({ text, format }: SourceFile): (pointer: string) => Span {
  if (format === "yaml") return createYamlFinder(text);
  const locate = createLocator(text);
  return (pointer) => {
    const { line, column, endLine, endColumn } = locate(pointer, "key");
    // A whole tool has no key. Marking all of its lines would bury the other findings.
    return endLine === line ? { line, column, endLine, endColumn } : spanAt({ line, column });
  };
}

export function spanAt({ line = 1, column = 1 }: { line?: number; column?: number }): Span {
  return { line, column, endLine: line, endColumn: column + 1 };
}

function createYamlFinder(text: string): (pointer: string) => Span {
  const roots = parseAllDocuments(text, { uniqueKeys: false, logLevel: "silent" })
    .map((document) => document.contents)
    .filter((root) => root !== null && !(isScalar(root) && root.value === null));
  const positionAt = createPositionFinder(text);

  return (pointer) => {
    const segments = parsePointer(pointer);
    // Several documents are read as a list.
    let node: unknown = roots.length > 1 ? roots[Number(segments.shift())] : roots[0];
    let marked = node;
    for (const segment of segments) {
      const pair = isMap(node) ? node.items.find(({ key }) => String(key) === segment) : undefined;
      node = isSeq(node) ? node.items[Number(segment)] : pair?.value;
      marked = pair?.key ?? node ?? marked;
    }
    return spanAt(positionAt((isNode(marked) && marked.range?.[0]) || 0));
  };
}
