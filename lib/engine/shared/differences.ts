import { getOwn, isJsonObject, type JsonValue, jsonEqual } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { excerptOf, listOf } from "../text/phrases.ts";
import { WORDING } from "./shapes.ts";

/** How a copy departs from the usual form, in short phrases such as `lacks "zip"`. */
export function differencesOf(copy: SchemaObject, usual: SchemaObject, field = ""): string[] {
  const keywords = new Set([...Object.keys(usual), ...Object.keys(copy)]);
  const at = field === "" ? "" : ` on "${field}"`;
  return [...keywords].flatMap((keyword) => {
    const ours = getOwn(copy, keyword);
    const theirs = getOwn(usual, keyword);
    if (WORDING.includes(keyword) || jsonEqual(ours, theirs)) return [];
    if (keyword === "properties" && isJsonObject(ours) && isJsonObject(theirs)) {
      return fieldDifferences(ours, theirs, field);
    }
    if (keyword === "items" && isJsonObject(ours) && isJsonObject(theirs)) {
      return differencesOf(ours, theirs, `${field}[]`);
    }
    if (keyword === "required") {
      return memberDifferences(ours, theirs, ["requires", "does not require"], at);
    }
    if (keyword === "enum" && ours && theirs) {
      return memberDifferences(ours, theirs, ["allows", "does not allow"], at);
    }
    if (ours === undefined) return [`has no ${keyword}${at}`];
    const instead = theirs === undefined ? "" : ` instead of ${excerptOf(theirs, 30)}`;
    return [`has ${keyword} ${excerptOf(ours, 30)}${instead}${at}`];
  });
}

function fieldDifferences(ours: SchemaObject, theirs: SchemaObject, parent: string): string[] {
  const pathOf = (name: string): string => (parent === "" ? name : `${parent}.${name}`);
  const changed = Object.entries(ours).flatMap(([name, schema]) => {
    const other = getOwn(theirs, name);
    const areObjects = isJsonObject(schema) && isJsonObject(other);
    return areObjects ? differencesOf(schema, other, pathOf(name)) : [];
  });
  const [ourNames, theirNames] = [ours, theirs].map((fields) => Object.keys(fields).map(pathOf));
  return [...memberDifferences(ourNames, theirNames, ["adds", "lacks"], ""), ...changed];
}

function memberDifferences(
  ours: JsonValue | undefined,
  theirs: JsonValue | undefined,
  [gains, loses]: [string, string],
  at: string,
): string[] {
  const quoted = (list: JsonValue | undefined): Set<string> =>
    new Set(Array.isArray(list) ? list.map((member) => excerptOf(member)) : []);
  const phrase = (verb: string, from: Set<string>, without: Set<string>): string[] => {
    const members = [...from].filter((member) => !without.has(member));
    return members.length === 0 ? [] : [`${verb} ${listOf(members, "and", 4)}${at}`];
  };
  const [left, right] = [quoted(ours), quoted(theirs)];
  return [...phrase(gains, left, right), ...phrase(loses, right, left)];
}
