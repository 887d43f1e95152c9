import type { SearchResult } from "./types.ts";

export type Failure = Exclude<SearchResult, { outcome: "found" }>;

export const NONE: Failure = { outcome: "none" };

export function found<Value>(value: Value): SearchResult<Value> {
  return { outcome: "found", value };
}

export function unknown(reason: string): Failure {
  return { outcome: "unknown", reason };
}

/** Said by a search that was told to keep its value small. */
export const TOO_LARGE = unknown("The only values that would settle it are large.");

/** The failure of two attempts together. It is a proof only if both are. */
export function bothFailed(first: Failure, second: Failure): Failure {
  return first.outcome === "unknown" ? first : second;
}
