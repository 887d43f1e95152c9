import { getOwn, isJsonObject, type JsonValue, omitKeys } from "./value.ts";

export type PathSegment = string | number;

function escapeSegment(segment: PathSegment): string {
  const text = String(segment);
  const isPlain = !text.includes("~") && !text.includes("/");
  return isPlain ? text : text.replaceAll("~", "~0").replaceAll("/", "~1");
}

export function unescapeSegment(segment: string): string {
  return segment.includes("~") ? segment.replaceAll("~1", "/").replaceAll("~0", "~") : segment;
}

/** Extends an RFC 6901 pointer. The root is the empty string. */
export function appendPointer(pointer: string, ...segments: PathSegment[]): string {
  let extended = pointer;
  for (const segment of segments) extended += `/${escapeSegment(segment)}`;
  return extended;
}

export function parsePointer(pointer: string): string[] {
  return pointer.split("/").slice(1).map(unescapeSegment);
}

export function isWithinPointer(pointer: string, ancestor: string): boolean {
  return (pointer[ancestor.length] ?? "/") === "/" && pointer.startsWith(ancestor);
}

function childOf(parent: unknown, segment: string): JsonValue | undefined {
  if (Array.isArray(parent)) return /^(0|[1-9]\d*)$/.test(segment) ? parent[+segment] : undefined;
  return isJsonObject(parent) ? getOwn(parent, segment) : undefined;
}

export function getAtPointer(document: unknown, pointer: string): JsonValue | undefined {
  return parsePointer(pointer).reduce(childOf, document as JsonValue | undefined);
}

/**
 * A copy with one place changed, or removed when `value` is undefined. Existing keys keep their
 * order, missing parents become objects, and untouched parts are shared with the original.
 */
export function withValueAt<T>(document: T, pointer: string, value: JsonValue | undefined): T {
  return replaceAlong(document as JsonValue, parsePointer(pointer), value) as T;
}

function replaceAlong(
  parent: JsonValue | undefined,
  [segment, ...rest]: string[],
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (segment === undefined) return value;
  const existing = childOf(parent, segment);
  if (existing === undefined && value === undefined) return parent;

  const child = replaceAlong(existing, rest, value);
  if (Array.isArray(parent)) {
    const index = segment === "-" ? parent.length : Number(segment);
    return child === undefined ? parent.toSpliced(index, 1) : parent.toSpliced(index, 1, child);
  }
  const object = isJsonObject(parent) ? parent : {};
  return child === undefined ? omitKeys(object, [segment]) : { ...object, [segment]: child };
}
