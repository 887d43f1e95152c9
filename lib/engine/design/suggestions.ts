import { getLocation, type JSONPath, parse } from "jsonc-parser";
import type { SharedDefinitions } from "../contract/types.ts";
import { appendPointer, getAtPointer } from "../json/pointer.ts";
import type { JsonObject, JsonValue } from "../json/value.ts";
import { declaredFields } from "./fields.ts";
import { objectOr, stringsOr, textOr } from "./object-edits.ts";
import { referenceChoices } from "./reference-choices.ts";

export interface Suggestion {
  label: string;
  /** The JSON that replaces the range. */
  text: string;
  detail?: string;
}

/**
 * The names that fit at an offset in a contract or a schema, which may be half typed: types after
 * `$ref`, and fields wherever one is named. Keywords are Monaco's to complete.
 */
export function suggestAt(
  text: string,
  offset: number,
  shared: SharedDefinitions,
): { start: number; end: number; suggestions: Suggestion[] } {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const isInNode = node !== undefined && offset <= node.offset + node.length;
  const [start, end] = isInNode ? [node.offset, node.offset + node.length] : [offset, offset];
  const document = objectOr(parse(text, [], { allowTrailingComma: true }));
  const suggestions = isAtPropertyKey
    ? suggestKeys(document, path)
    : suggestValues(document, path, shared);
  return { start, end, suggestions };
}

function suggestKeys(document: JsonObject, path: JSONPath): Suggestion[] {
  if (path.length === 4 && path[0] === "examples") {
    if (path[2] === "arguments") return fieldsOf(document.inputSchema);
    if (path[2] === "result") return fieldsOf(document.outputSchema);
  }
  return path.at(-2) === "dependentRequired" ? fieldsAround(document, path.slice(0, -2)) : [];
}

function suggestValues(
  document: JsonObject,
  path: JSONPath,
  shared: SharedDefinitions,
): Suggestion[] {
  if (path[0] === "examples") return [];
  if (path.at(-2) === "properties" || path.at(-1) === "items") {
    return typesOf(document, path, shared).map((type) => ({
      ...type,
      text: `{ "$ref": ${type.text} }`,
    }));
  }
  if (path.at(-1) === "$ref") return typesOf(document, path, shared);
  if (path[0] === "policy" && /Argument$|^neverInvent$/.test(String(path[1]))) {
    return fieldsOf(document.inputSchema);
  }
  if (path.at(-2) !== "required" && path.at(-3) !== "dependentRequired") return [];
  const listed = stringsOr(getAtPointer(document, appendPointer("", ...path.slice(0, -1))));
  return fieldsAround(document, path).filter(({ label }) => !listed.includes(label));
}

function suggestionOf(label: string, value: string, schema: JsonValue | undefined): Suggestion {
  return { label, text: JSON.stringify(value), detail: textOr(objectOr(schema).description) };
}

function typesOf(document: JsonObject, path: JSONPath, shared: SharedDefinitions): Suggestion[] {
  const root = "inputSchema" in document ? document[path[0] ?? ""] : document;
  const local = objectOr(objectOr(root).$defs);
  return referenceChoices(Object.keys(local), Object.keys(shared)).map(
    ({ name, reference, isShared }) =>
      suggestionOf(name, reference, (isShared ? shared : local)[name]),
  );
}

function fieldsOf(schema: JsonValue | undefined): Suggestion[] {
  return declaredFields(objectOr(schema)).map((field) =>
    suggestionOf(field.name, field.name, field.schema),
  );
}

/** Inside a rule, the fields are those of the object that the rule is about. */
function fieldsAround(document: JsonObject, path: JSONPath): Suggestion[] {
  for (let length = path.length; length >= 0; length--) {
    const schema = objectOr(getAtPointer(document, appendPointer("", ...path.slice(0, length))));
    if (schema.type === "object") return fieldsOf(schema);
  }
  return fieldsOf(document.inputSchema ?? document);
}
