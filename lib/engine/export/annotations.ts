import { quote } from "../explain/quote.ts";
import { isJsonObject, type JsonValue, setOwn } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { ASSERTING_KEYWORDS } from "../schema/keywords.ts";
import { conjunctsOf } from "../schema/shape.ts";
import { excerptOf } from "../text/phrases.ts";
import { wordSet } from "../text/words.ts";
import { takesConstraint, takesKeyword } from "./dialects.ts";
import type { Translation, Written } from "./translation.ts";

/** These name or hold parts of the source, or belong to other dialects, and mean nothing in an export. */
const NEVER_EXPORTED =
  wordSet(`$schema $id $anchor $dynamicAnchor $vocabulary $comment $defs definitions
  contentSchema nullable dependencies additionalItems`);

const LONGEST_SHOWN = 200;

export function isAnnotation(keyword: string): boolean {
  return !ASSERTING_KEYWORDS.has(keyword) && !NEVER_EXPORTED.has(keyword);
}

/** The annotations of a node and of what it refers to. The nearer one wins. */
export function annotationsOf(node: CoreNode): Map<string, JsonValue> {
  const annotations = new Map<string, JsonValue>();
  for (const { source, format } of conjunctsOf(node)) {
    for (const [keyword, value] of isJsonObject(source) ? Object.entries(source) : []) {
      // A format that no standard defines asserts nothing.
      const describes = isAnnotation(keyword) || (keyword === "format" && format === undefined);
      if (describes && !annotations.has(keyword)) annotations.set(keyword, value);
    }
  }
  return annotations;
}

/** Copies the annotations that the dialect takes, and puts the useful others into words. */
export function annotate(
  translation: Translation,
  written: Written,
  node: CoreNode,
  annotations = annotationsOf(node),
): void {
  const { dialect } = translation;
  const { schema, shape, notes } = written;
  for (const [keyword, value] of annotations) {
    const isSample = keyword === "default" || keyword === "examples";
    const isTaken =
      keyword === "description" ? typeof value === "string" : takesKeyword(dialect, keyword);
    if (keyword === "format" && !takesConstraint(dialect, keyword, value)) {
      translation.lose(
        `${node.pointer}/format`,
        "format-dropped",
        `${dialect.label} does not take the format ${quote(value)}.`,
      );
      notes.push(`Format: ${String(value)}.`);
    } else if (isTaken && !(isSample && shape.isEncoded)) {
      if (keyword !== "format" || schema.format === undefined) setOwn(schema, keyword, value);
    } else if (keyword === "default" && value !== null) {
      notes.push(`Defaults to ${excerptOf(value, LONGEST_SHOWN)}.`);
    } else if (keyword === "examples" && Array.isArray(value) && value.length > 0) {
      notes.push(`For example ${excerptOf(value[0], LONGEST_SHOWN)}.`);
    } else if (keyword === "deprecated" && value === true) {
      notes.push("Deprecated.");
    }
  }
}
