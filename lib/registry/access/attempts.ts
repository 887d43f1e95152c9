import type { Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import { hashSecret } from "./secrets.ts";

const WINDOW_SECONDS = 300;

/** Wrong guesses allowed in one window. */
const LIMITS = { addressAndTarget: 10, target: 50, address: 100 };

export interface Guess {
  /** The caller's network address. */
  address: string;
  /** What is being guessed at: an email, or the setup code. */
  target: string;
}

/**
 * Runs `check`, which throws on a wrong guess, unless there have been too many. A guess is counted
 * before it is checked, so that a burst of them cannot slip under the limit together.
 */
export async function limitGuesses<Result>(
  { db }: Registry,
  { address, target }: Guess,
  check: () => Promise<Result>,
): Promise<Result> {
  // Narrowest first: one address that is over its limit uses up nobody else's.
  const counters = [
    { key: hashSecret(`both ${address} ${target}`), limit: LIMITS.addressAndTarget },
    { key: hashSecret(`address ${address}`), limit: LIMITS.address },
    { key: hashSecret(`target ${target}`), limit: LIMITS.target },
  ];
  for (const { key, limit } of counters) {
    const [counter] = await db.client.$queryRaw<[{ count: number; secondsLeft: number }]>`
      INSERT INTO "AttemptCount" AS old (key, count, "resetsAt")
      VALUES (${key}, 1, now() + ${WINDOW_SECONDS}::int * interval '1 second')
      ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN old."resetsAt" <= now() THEN 1 ELSE old.count + 1 END,
        "resetsAt" = CASE WHEN old."resetsAt" <= now() THEN excluded."resetsAt" ELSE old."resetsAt" END
      RETURNING count, ceil(extract(epoch FROM "resetsAt" - now()))::int AS "secondsLeft"`;
    if (counter.count > limit) {
      const detail = `Too many failed attempts. Try again in ${counter.secondsLeft} seconds.`;
      throw new Refusal(429, "too-many-attempts", detail, { retryAfter: counter.secondsLeft });
    }
  }

  const result = await check();
  for (const { key } of counters) {
    await db.client.attemptCount.updateMany({
      where: { key, count: { gt: 0 } },
      data: { count: { decrement: 1 } },
    });
  }
  return result;
}
