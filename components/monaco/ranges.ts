import { findNodeAtOffset, getNodePath, parseTree } from "jsonc-parser";
import { type editor, Range } from "monaco-editor/editor";
import { createLocator } from "@/lib/engine/json/locate";
import { appendPointer } from "@/lib/engine/json/pointer";
import type { Marker } from "./types";

export function rangeOfOffsets(model: editor.ITextModel, start: number, end: number): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/**
 * Finds places in the model's present text. A plain value is its own range. An object or a list is
 * represented by its key, since a whole underlined block points at nothing.
 */
export function createRangeFinder(model: editor.ITextModel): (at: Marker["at"]) => Range {
  const text = model.getValue();
  const locate = createLocator(text);
  const opensBlock = (offset: number): boolean => text[offset] === "{" || text[offset] === "[";
  return (at) => {
    if (typeof at === "number") return rangeOfOffsets(model, at, at + 1);
    const value = locate(at, "value");
    const { offset, length } = opensBlock(value.offset) ? locate(at, "key") : value;
    return rangeOfOffsets(model, offset, offset + (opensBlock(offset) ? 1 : length));
  };
}

/** The pointer of whatever starts, or closes, on a line. */
export function pointerOfLine(model: editor.ITextModel, lineNumber: number): string {
  const column = model.getLineFirstNonWhitespaceColumn(lineNumber);
  const tree = parseTree(model.getValue());
  const node = tree && findNodeAtOffset(tree, model.getOffsetAt({ lineNumber, column }));
  return node ? appendPointer("", ...getNodePath(node)) : "";
}

/** The smallest single edit that turns the model's text into `text`, which leaves the cursor be. */
export function editTowards(
  model: editor.ITextModel,
  text: string,
): { range: Range; text: string } {
  const present = model.getValue();
  const shorter = Math.min(present.length, text.length);
  let start = 0;
  while (start < shorter && present[start] === text[start]) start++;
  // Monaco widens a range that splits a surrogate pair, so edits cover whole lines.
  start = start === 0 ? 0 : present.lastIndexOf("\n", start - 1) + 1;
  let tail = 0;
  while (tail < shorter - start && present.at(-1 - tail) === text.at(-1 - tail)) tail++;
  while (tail > 0 && present.at(-tail) !== "\n") tail--;
  return {
    range: rangeOfOffsets(model, start, present.length - tail),
    text: text.slice(start, text.length - tail),
  };
}
