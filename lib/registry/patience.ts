import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Registry } from "./context.ts";

/**
 * Runs work that waits for something. `runsOut` resolves after that many seconds, or when shutdown
 * begins. Neither the timer nor the listener outlives the work.
 */
export async function withPatience<Result>(
  { closing }: Registry,
  seconds: number,
  work: (runsOut: Promise<undefined>) => Promise<Result>,
): Promise<Result> {
  const finished = new AbortController();
  const { signal } = finished;
  const ends = closing.aborted
    ? [Promise.resolve()]
    : [setTimeout(seconds * 1000, undefined, { signal }), once(closing, "abort", { signal })];
  const ignore = (): undefined => undefined;
  try {
    return await work(Promise.race(ends).then(ignore, ignore));
  } finally {
    finished.abort();
  }
}
