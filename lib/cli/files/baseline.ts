import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { type Edit, pushedDigests } from "../../api/operations/change-shapes.ts";
import { baselineToken } from "../../api/operations/registry-shapes.ts";
import { subjectKey } from "../../engine/contract/subject.ts";
import { digestOfText } from "../../engine/json/digest.ts";
import { CommandError } from "../command.ts";
import { readJson } from "./read.ts";
import type { WorkspaceTool } from "./workspace.ts";
import { writeJson } from "./write.ts";

export const BASELINE_FILE = ".toolcharter.json";
/** Any of a document's open change requests may be the one that is published. */
const PUSHES_KEPT = 10;

const folderBaseline = z.object({
  format: z.literal(1),
  release: z.int(),
  baselines: z.record(z.string(), baselineToken),
  pushed: pushedDigests.default({}),
});

/** By key, the digest of each document of a registry folder: as pulled, and as pushed since. */
export type FolderBaseline = z.output<typeof folderBaseline>;

/** Undefined for a folder that was never pulled. */
export function readBaseline(folder: string): FolderBaseline | undefined {
  const file = path.join(folder, BASELINE_FILE);
  if (!existsSync(file)) return undefined;
  const { data } = folderBaseline.safeParse(readJson(file));
  if (data) return data;
  throw new CommandError(
    `${file} is damaged, or comes from a newer Toolcharter. Delete it and pull again.`,
  );
}

export function writeBaseline(folder: string, { pushed, ...rest }: FolderBaseline): void {
  const hasPushed = Object.keys(pushed).length > 0;
  writeJson(path.join(folder, BASELINE_FILE), { ...rest, ...(hasPushed && { pushed }) });
}

/** Lets a later push or pull know the folder's own change once it is published. */
export function recordPush(folder: string, edits: readonly Edit[]): void {
  const record = readBaseline(folder);
  if (!record) return;
  for (const edit of edits) {
    const [key, digest] = [subjectKey(edit), baselineOf(edit.document)];
    const earlier = record.pushed[key] ?? [];
    if (digest === edit.baseline || earlier.includes(digest)) continue;
    record.pushed[key] = [...earlier, digest].slice(-PUSHES_KEPT);
  }
  writeBaseline(folder, record);
}

export function baselineOf(document: unknown): string {
  return digestOfText(JSON.stringify(document));
}

/** Reading a file mends its slips. One that is as it was pulled keeps them, and so changes nothing. */
export function documentAsPulled(
  { contract, file, pointer }: WorkspaceTool,
  baseline?: string,
): object {
  const isComparable = baseline !== undefined && pointer === "" && file.endsWith(".json");
  if (!isComparable || baselineOf(contract) === baseline) return contract;
  const written = readJson(file);
  return baselineOf(written) === baseline ? (written as object) : contract;
}
