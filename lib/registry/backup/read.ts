import type { FileHandle } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { z } from "zod";
import { Refusal } from "../errors.ts";
import { FORMAT_VERSION, header, marker } from "./format.ts";

/** Well under the longest string that Node can make. */
const LONGEST_LINE = 400_000_000;

export type BackupHeader = z.output<typeof header>;

export interface RowBatch {
  name: string;
  columns: string[];
  /** A JSON array. */
  rows: string;
}

export function unreadable(reason: string): Refusal {
  return new Refusal(422, "unreadable-backup", `${reason} Nothing was restored.`);
}

export const DAMAGED = unreadable(
  "The file is not a Toolcharter backup, or has been unzipped, damaged or cut short.",
);

/** Not `readline`, which also breaks lines at U+2028. */
async function* linesOf(file: FileHandle): AsyncGenerator<string> {
  // A failure reaches the loop below, through the last stream.
  const text = pipeline(file.createReadStream({ start: 0 }), createGunzip(), () => {});
  let unfinished = "";
  try {
    for await (const chunk of text.setEncoding("utf8")) {
      const [first, ...rest] = chunk.split("\n");
      const lines = [unfinished + first, ...rest];
      unfinished = lines.pop();
      if (unfinished.length > LONGEST_LINE) throw DAMAGED;
      yield* lines;
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith("Z_") ? DAMAGED : error;
  }
}

function parseLine<Value>(schema: z.ZodType<Value>, line: string): Value {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw DAMAGED;
  }
}

/** Hands over the rows in the order of the file. Throws unless the file is whole. */
export async function readBackup(
  file: FileHandle,
  onRows: (batch: RowBatch) => Promise<void>,
): Promise<BackupHeader> {
  let heading: BackupHeader | undefined;
  let section: z.output<typeof marker> | undefined;
  for await (const line of linesOf(file)) {
    if (!heading) {
      heading = parseLine(header, line);
      if (heading.version > FORMAT_VERSION) {
        throw unreadable(`This backup is from a newer release, Toolcharter ${heading.writtenBy}.`);
      }
    } else if (line.startsWith("[") && section && "table" in section) {
      await onRows({ name: section.table, columns: section.columns, rows: line });
    } else {
      section = parseLine(marker, line);
    }
  }
  if (!heading || !section || !("end" in section)) throw DAMAGED;
  return heading;
}
