import { type Document, parseDocument, visit } from "yaml";
import { rewriteDocument } from "../../engine/design/document-text.ts";
import { readDocument } from "../../engine/import/document.ts";
import { getOwn, isJsonObject, type JsonValue, jsonEqual } from "../../engine/json/value.ts";
import type { SourceFile } from "./sources.ts";

type Text = Pick<SourceFile, "text" | "value" | "format">;

/** A file's text with a new value, its comments and layout kept. Nothing if that cannot be done. */
export function rewritten({ text, value, format }: Text, after: JsonValue): string | undefined {
  const edited =
    format === "json" ? rewriteDocument(text, value, after) : rewriteYaml(text, value, after);
  if (edited === undefined || !jsonEqual(readDocument(edited).value, after)) return undefined;
  return text.includes("\r\n") ? edited.replace(/\r?\n/g, "\r\n") : edited;
}

function hasAlias(document: Document): boolean {
  let found = false;
  visit(document, {
    Alias() {
      found = true;
    },
  });
  return found;
}

function rewriteYaml(text: string, before: JsonValue, after: JsonValue): string | undefined {
  const document = parseDocument(text, { logLevel: "silent" });
  // An edit to an anchored value would reach each of its aliases.
  if (document.errors.length > 0 || hasAlias(document)) return undefined;

  const update = (
    path: (string | number)[],
    old: JsonValue | undefined,
    next: JsonValue | undefined,
  ): void => {
    if (jsonEqual(old, next)) return;
    if (next === undefined) {
      document.deleteIn(path);
    } else if (isJsonObject(old) && isJsonObject(next)) {
      for (const key of new Set([...Object.keys(old), ...Object.keys(next)])) {
        update([...path, key], getOwn(old, key), getOwn(next, key));
      }
    } else if (Array.isArray(old) && Array.isArray(next) && old.length <= next.length) {
      for (const [index, item] of next.entries()) update([...path, index], old[index], item);
    } else {
      document.setIn(path, document.createNode(next, { aliasDuplicateObjects: false }));
    }
  };
  update([], before, after);
  return document.toString({ lineWidth: 0 });
}
