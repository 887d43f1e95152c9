import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { baselineToken } from "../../api/operations/registry-shapes.ts";
import { CommandError } from "../command.ts";
import { readJson } from "./read.ts";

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
