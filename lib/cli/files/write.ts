import {
  closeSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import path from "node:path";
import type { Subject } from "../../engine/contract/subject.ts";
import { SERVER_FILE, SHARED_FILE, TOOLSETS_FOLDER } from "./layout.ts";
import { fileError } from "./read.ts";

/** In place, so that links, owner and mode stay. If the new bytes do not fit, the old come back. */
function overwrite(file: string, before: Buffer, after: Buffer): void {
  const descriptor = openSync(file, "r+");
  try {
    writeFileSync(descriptor, after);
    ftruncateSync(descriptor, after.length);
  } catch (error) {
    ftruncateSync(descriptor, before.length);
    writeSync(descriptor, before, 0, before.length, 0);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Says whether that changed the file. */
export function writeText(file: string, text: string): boolean {
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) {
      const [before, after] = [readFileSync(file), Buffer.from(text)];
      if (before.equals(after)) return false;
      overwrite(file, before, after);
    } else {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    return true;
  } catch (error) {
    throw fileError("write", file, error);
  }
}

export function writeJson(file: string, value: unknown): boolean {
  return writeText(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Names the files of a registry folder, by their path inside it. */
export class FileNamer {
  private readonly taken: Set<string>;

  constructor(existing: readonly string[] = []) {
    this.taken = new Set(existing.map((file) => file.toLowerCase()));
  }

  /** The name inside a tool's file is the tool's; the file's own only has to be distinct on any system. */
  fileFor({ kind, server = "", name }: Subject): string {
    if (kind === "server") return path.join(safeName(name), SERVER_FILE);
    if (kind === "toolset") return path.join(TOOLSETS_FOLDER, `${safeName(name)}.json`);
    for (let count = 1; ; count++) {
      const fileName = `${safeName(name)}${count === 1 ? "" : `~${count}`}.json`;
      const file = path.join(safeName(server), fileName);
      const isReserved = [SERVER_FILE, SHARED_FILE].includes(fileName.toLowerCase());
      if (isReserved || this.taken.has(file.toLowerCase())) continue;
      this.taken.add(file.toLowerCase());
      return file;
    }
  }
}

function safeName(name: string): string {
  return name.replaceAll(/^\.|[^\w.-]/g, "_");
}
