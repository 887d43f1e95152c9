import { closeSync, openSync, readSync } from "node:fs";
import { JsonSyntaxError, parseJson } from "../../engine/json/parse.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { CommandError } from "../command.ts";

const MAX_FILE_BYTES = 64 * 1024 * 1024;
const STANDARD_INPUT = 0;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is a file",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
};

/** What messages call a file. */
export function labelOf(file: string): string {
  return file === "-" ? "standard input" : file;
}

export function fileError(verb: "read" | "write", file: string, error: unknown): CommandError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new CommandError(`Cannot ${verb} ${labelOf(file)}: ${REASONS[code] ?? message}.`);
}

/** Reads a UTF-8 file, or standard input for "-". */
export function readText(file: string): string {
  let descriptor = STANDARD_INPUT;
  try {
    if (file !== "-") descriptor = openSync(file, "r");
    return new TextDecoder("utf-8", { fatal: true }).decode(readWithinLimit(descriptor));
  } catch (error) {
    throw fileError("read", file, error);
  } finally {
    if (descriptor !== STANDARD_INPUT) closeSync(descriptor);
  }
}

const readBuffer = Buffer.allocUnsafe(256 * 1024);

/** A pipe has no size to ask for, so the bytes are counted as they come. */
function readWithinLimit(descriptor: number): Buffer {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= MAX_FILE_BYTES; ) {
    const length = readSync(descriptor, readBuffer);
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(readBuffer.subarray(0, length)));
    size += length;
  }
  throw new Error("it is over 64 MiB. Split it into smaller files");
}

export function readJson(file: string): JsonValue {
  try {
    return parseJson(readText(file));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new CommandError(`${file}: ${error.message}`);
  }
}
