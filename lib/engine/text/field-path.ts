import { parsePointer } from "../json/pointer.ts";
import { excerptOf, shorten } from "./phrases.ts";

const PLAIN_NAME = /^[A-Za-z_$@][\w$-]{0,79}$/;
const INDEX = /^(?:0|[1-9]\d{0,8})$/;
const LONGEST_PATH = 160;

/** Extends a path as a sentence writes it: `items[2].sku`. The root is the empty string. */
export function appendPath(path: string, segment: string | number): string {
  let extended: string;
  if (typeof segment === "number") extended = `${path}[${segment}]`;
  else if (PLAIN_NAME.test(segment)) extended = path === "" ? segment : `${path}.${segment}`;
  else extended = path === "" ? quotedName(segment) : `${path}[${quotedName(segment)}]`;
  if (extended.length <= LONGEST_PATH) return extended;
  return `${extended.slice(0, LONGEST_PATH / 4)}…${extended.slice(-LONGEST_PATH / 2)}`.toWellFormed();
}

function quotedName(name: string): string {
  return excerptOf(shorten(name, 58), 80);
}

/** A pointer does not say which segments are indexes, so any that looks like one is taken as one. */
export function pathOfPointer(pointer: string): string {
  return parsePointer(pointer).reduce(
    (path, segment) => appendPath(path, INDEX.test(segment) ? Number(segment) : segment),
    "",
  );
}
