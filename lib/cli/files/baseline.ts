import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { baselineToken } from "../../api/operations/registry-shapes.ts";
import { digestOfText } from "../../engine/json/digest.ts";
import { CommandError } from "../command.ts";
import { readJson } from "./read.ts";
import type { WorkspaceTool } from "./workspace.ts";

export const BASELINE_FILE = ".toolcharter.json";

const folderBaseline = z.object({
  format: z.literal(1),
  release: z.int(),
  baselines: z.record(z.string(), baselineToken),
});

/** What a registry folder held when it was pulled: by key, the digest of each document. */
export type FolderBaseline = z.output<typeof folderBaseline>;

/** Undefined for a folder that was never pulled. */
export function readBaseline(folder: string): FolderBaseline | undefined {
  const file = path.join(folder, BASELINE_FILE);
  if (!existsSync(file)) return undefined;
  const { data } = folderBaseline.safeParse(readJson(file));
  if (data) return data;
  throw new CommandError(`${file} is damaged, or comes from a newer Toolcharter. Pull again.`);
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
