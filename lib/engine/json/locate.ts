import { type Node, parseTree } from "jsonc-parser";
import { blankByteOrderMark } from "./parse.ts";
import { parsePointer } from "./pointer.ts";
import { createPositionFinder } from "./syntax-error.ts";

/** Lines and columns count from 1, and the end is just past the last character. */
export interface TextRange {
  offset: number;
  length: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export type Locator = (pointer: string, part?: "key" | "value") => TextRange;

/** Finds places in JSON text. A place that is not there gives its nearest ancestor. */
export function createLocator(text: string): Locator {
  const root = parseTree(blankByteOrderMark(text), [], { allowTrailingComma: true });
  const positionAt = createPositionFinder(text);

  return (pointer, part = "value") => {
    let node = root;
    for (const segment of parsePointer(pointer)) {
      const child = node && childOf(node, segment);
      if (child === undefined) break;
      node = child;
    }
    const key = node?.parent?.type === "property" ? node.parent.children?.[0] : undefined;
    const { offset = 0, length = 0 } = (part === "key" ? key : undefined) ?? node ?? {};
    const end = positionAt(offset + length);
    return { offset, length, ...positionAt(offset), endLine: end.line, endColumn: end.column };
  };
}

function childOf(node: Node, segment: string): Node | undefined {
  if (node.type === "array") return /^\d+$/.test(segment) ? node.children?.[+segment] : undefined;
  const property = node.children?.findLast(({ children }) => children?.[0]?.value === segment);
  return property?.children?.[1];
}
