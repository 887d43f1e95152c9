import { appendPointer, withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";

/** A form shows half-written contracts too, so what has the wrong shape reads as empty. */
export function objectOr(value: JsonValue | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOr(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : [];
}

export function stringsOr(value: JsonValue | undefined): string[] {
  return listOr(value).filter((item) => typeof item === "string");
}

export function textOr(value: JsonValue | undefined): string {
  return typeof value === "string" ? value : "";
}

/** A copy with one key set in its place, or removed when the value is undefined. */
export function withKey(object: JsonObject, key: string, value: JsonValue | undefined): JsonObject {
  return withValueAt(object, appendPointer("", key), value);
}

/** Like `withKey`, but emptying a value removes its key. One that was already empty stays. */
export function withKeyUnlessEmpty(
  object: JsonObject,
  key: string,
  value: JsonValue | undefined,
): JsonObject {
  if (!isEmpty(value)) return withKey(object, key, value);
  return Object.hasOwn(object, key) && isEmpty(object[key])
    ? object
    : withKey(object, key, undefined);
}

export function isEmpty(value: JsonValue | undefined): boolean {
  if (value === undefined || value === "") return true;
  return typeof value === "object" && value !== null && Object.keys(value).length === 0;
}

export function withKeyRenamed(object: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key === from ? to : key, value]),
  );
}

/** `name`, or else the first of `name_2`, `name_3`… that is not taken. */
export function unusedName(name: string, taken: readonly string[], separator = "_"): string {
  let candidate = name;
  for (let count = 2; taken.includes(candidate); count++) candidate = name + separator + count;
  return candidate;
}
