import type { CandidateInput } from "./input.ts";
import { resolveCandidate } from "./resolve.ts";

export interface Screening {
  itemCount: number;
  conflicts: { key: string; pointers: string[] }[];
  problems: { key: string; pointer: string; message: string }[];
}

/** The quick part of the checks: enough to refuse edits before anything is stored. */
export function screenCandidate(input: CandidateInput): Screening {
  const entries = [...resolveCandidate(input).entries.values()];
  return {
    itemCount: entries.length,
    conflicts: entries
      .filter(({ conflicts }) => conflicts.length > 0)
      .map(({ key, conflicts }) => ({ key, pointers: conflicts })),
    problems: entries.flatMap(({ key, problems }) =>
      problems.map(({ pointer, message }) => ({ key, pointer, message })),
    ),
  };
}
