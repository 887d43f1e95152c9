import { digestOf } from "../engine/json/digest.ts";
import type { JsonValue } from "../engine/json/value.ts";

/** Repairs that may follow the first call. */
export const DEFAULT_MAX_REPAIRS = 3;

export type RetryDecision = "send" | "budget-spent" | "repeated-arguments";

/** The same for arguments that differ only in key order or in how a number is spelled. */
export function fingerprintArguments(toolArguments: JsonValue): string {
  return digestOf(toolArguments);
}

export function repairsLeft(callsMade: number, maxRepairs = DEFAULT_MAX_REPAIRS): number {
  return Math.max(0, maxRepairs - Math.max(0, callsMade - 1));
}

/** Whether `proposed` may be sent after the `earlier` arguments, the first call's included. */
export function decideRetry(
  earlier: readonly JsonValue[],
  proposed: JsonValue,
  maxRepairs = DEFAULT_MAX_REPAIRS,
): RetryDecision {
  if (earlier.length > 0 && repairsLeft(earlier.length, maxRepairs) === 0) return "budget-spent";
  const isRepeat = earlier.map(fingerprintArguments).includes(fingerprintArguments(proposed));
  return isRepeat ? "repeated-arguments" : "send";
}
