import type { Registry } from "./context.ts";

/**
 * Runs work that waits for something. `runsOut` resolves when shutdown begins, or after that many
 * seconds if they are given. Neither the timer nor the listener outlives the work.
 */
export async function withPatience<Result>(
  { closing }: Registry,
  seconds: number | undefined,
  work: (runsOut: Promise<undefined>) => Promise<Result>,
): Promise<Result> {
  let giveUp = (): void => {};
  const runsOut = new Promise<undefined>((resolve) => {
    giveUp = () => resolve(undefined);
  });
  const timer = seconds === undefined ? undefined : setTimeout(giveUp, seconds * 1000);
  closing.addEventListener("abort", giveUp);
  if (closing.aborted) giveUp();
  try {
    return await work(runsOut);
  } finally {
    clearTimeout(timer);
    closing.removeEventListener("abort", giveUp);
  }
}
