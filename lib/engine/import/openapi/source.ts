import { appendPointer, getAtPointer } from "../../json/pointer.ts";
import {
  getOwn,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  omitKeys,
} from "../../json/value.ts";
import { pointerOfFragment } from "../../shared/references.ts";
import { excerptOf } from "../../text/phrases.ts";
import { Rejection } from "../error.ts";

/** An object in an OpenAPI document, with its place there. */
export interface Located {
  value: JsonObject;
  pointer: string;
}

/** Reads a parameter, body, response or path item, following references to `components`. */
export function locate(document: JsonObject, start: string): Located | undefined {
  const visited = new Set<string>();
  let overrides: JsonObject = {};
  let pointer = start;
  for (;;) {
    const value = getAtPointer(document, pointer);
    if (!isJsonObject(value)) {
      if (pointer === start) return undefined;
      throw new Rejection(start, `It refers to #${pointer}, which the document does not have.`);
    }
    if (typeof value.$ref !== "string") return { value: { ...value, ...overrides }, pointer };
    if (!value.$ref.startsWith("#")) throw externalReference(pointer, value.$ref);
    if (visited.has(pointer)) throw new Rejection(start, "Its references form a loop.");
    visited.add(pointer);
    overrides = { ...omitKeys(value, ["$ref"]), ...overrides };
    pointer = pointerOfFragment(value.$ref.slice(1));
  }
}

/** The objects listed or named under a key. Those that are not wanted may be unreadable. */
export function locateEach(
  document: JsonObject,
  pointer: string,
  isWanted: (key: string) => boolean = () => true,
): Located[] {
  const container = getAtPointer(document, pointer);
  if (typeof container !== "object" || container === null) return [];
  return Object.keys(container)
    .filter(isWanted)
    .flatMap((key) => locate(document, appendPointer(pointer, key)) ?? []);
}

/** The place in this document that a schema refers to. */
export function targetOf(schema: JsonValue | undefined): string | undefined {
  const reference = isJsonObject(schema) ? schema.$ref : undefined;
  const isLocal = typeof reference === "string" && reference.startsWith("#");
  return isLocal ? pointerOfFragment(reference.slice(1)) : undefined;
}

/** The schemas, and all that they take in through `$ref` and `allOf`. */
function partsOf(document: JsonObject, schemas: (JsonValue | undefined)[]): JsonObject[] {
  const parts = new Set(schemas.filter(isJsonObject));
  for (const part of parts) {
    const target = targetOf(part);
    const taken = [target && getAtPointer(document, target), part.allOf].flat();
    for (const next of taken) if (isJsonObject(next)) parts.add(next);
  }
  return [...parts];
}

/** Everything that a schema, with what it inherits, says about one of its properties. */
export function declarationsOf(
  document: JsonObject,
  schema: JsonValue,
  name: string,
): JsonObject[] {
  const declared = partsOf(document, [schema]).map(({ properties }) =>
    isJsonObject(properties) ? getOwn(properties, name) : undefined,
  );
  return partsOf(document, declared);
}

export function externalReference(pointer: string, reference: string): Rejection {
  return new Rejection(
    pointer,
    `${excerptOf(reference, 120)} is in another document, and none is ever fetched. ` +
      "Bundle the description into one file first.",
  );
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

/** A name made of the characters that every provider takes, and that no earlier one has. */
export function claimName(wanted: string, taken: Set<string>, limit: number): string {
  const plain = wanted.replaceAll(/[^A-Za-z0-9_-]+/g, "_").replace(/^_|_$/g, "");
  const stem = (/^[A-Za-z]/.test(plain) ? plain : `n${plain}`).slice(0, limit);
  let name = stem;
  for (let suffix = 2; taken.has(name); suffix++) name = `${stem.slice(0, limit - 6)}_${suffix}`;
  taken.add(name);
  return name;
}
