import { findDrift } from "../../engine/diff/drift.ts";
import type { Verdict } from "../../engine/diff/types.ts";
import type { Manifest } from "../../engine/manifest/manifest.ts";

export interface DriftSummary {
  verdict: Verdict;
  counts: { added: number; removed: number; changed: number };
}

export interface Comparison {
  release: number;
  summary: DriftSummary;
  /** JSON text, as it is stored. */
  differences: string;
  /** JSON text: what a change request would adopt, and the names of the tools that differ. */
  adoptable: string;
  names: string[];
}

/** Takes and gives text, which passes between processes far faster than objects do. */
export function compareWithLive({
  manifest,
  listed,
}: {
  manifest: string;
  listed: string;
}): Comparison {
  const { release, tools: approved }: Manifest = JSON.parse(manifest);
  const { verdict, tools, adoptable } = findDrift(approved, JSON.parse(listed));
  const countOf = (status: string): number => tools.filter((tool) => tool.status === status).length;
  const counts = {
    added: countOf("added"),
    removed: countOf("removed"),
    changed: countOf("changed") + countOf("renamed"),
  };
  return {
    release,
    summary: { verdict, counts },
    differences: JSON.stringify(tools),
    adoptable: JSON.stringify({ tools: adoptable }),
    names: tools.map(({ name }) => name),
  };
}
