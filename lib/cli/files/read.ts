import { readFileSync, statSync } from "node:fs";
import { JsonSyntaxError, parseJson } from "../../engine/json/parse.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { CommandError } from "../command.ts";

const MAX_FILE_BYTES = 64 * 1024 * 1024;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
};

/** Reads a UTF-8 file, or standard input for "-". */
export function readText(file: string): string {
  try {
    if (file !== "-" && statSync(file).size > MAX_FILE_BYTES) throw new Error("it is over 64 MiB");
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file === "-" ? 0 : file));
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new CommandError(`Cannot read ${file}: ${REASONS[code] ?? message}.`);
  }
}

export function readJson(file: string): JsonValue {
  try {
    return parseJson(readText(file));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new CommandError(`${file}: ${error.message}`);
  }
}
