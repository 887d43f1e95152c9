import { onTestFinished, vi } from "vitest";

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** Puts this process's date forward until the test ends. Timers keep to real time. */
export function skipAhead(milliseconds: number) {
  vi.setSystemTime(Date.now() + milliseconds);
  onTestFinished(() => void vi.useRealTimers());
}
