import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Contract } from "../engine/contract/types.ts";

/** Third-party data is not in this repository. Tests that need it are skipped without it. */
const corpusFolder = process.env.TOOLCHARTER_TEST_DATA ?? "";
export const hasCorpus = corpusFolder !== "" && existsSync(corpusFolder);

export function corpusPath(...segments: string[]): string {
  return path.resolve(corpusFolder, ...segments);
}

/** Public servers' `tools/list` results, exactly as captured. */
export function realServers(): { name: string; text: string; tools: Contract[] }[] {
  return readdirSync(corpusPath("real-tools/servers")).map((file) => {
    const text = readFileSync(corpusPath("real-tools/servers", file), "utf8");
    return { name: path.basename(file, ".json"), text, tools: JSON.parse(text).tools };
  });
}

export function readJsonLines<Row>(file: string): Row[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Model-labelled pairs of schemas, under strict inclusion. */
export const SCHEMA_PAIRS_FILE = path.join(import.meta.dirname, "data/schema-pairs.jsonl");

/** A small input modelled on a public bug report, with its model-labelled right outcome. */
export function fieldFault(id: string) {
  const text = readFileSync(path.join(import.meta.dirname, "data/field-faults.json"), "utf8");
  const fault = JSON.parse(text).find((candidate: { id: string }) => candidate.id === id);
  if (!fault) throw new Error(`No field fault is named ${id}.`);
  return fault;
}
