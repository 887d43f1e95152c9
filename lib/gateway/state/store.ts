import { randomBytes } from "node:crypto";
import { RateLimiterMemory } from "rate-limiter-flexible";

export interface Tally {
  total: number;
  resetsInMs: number;
}

/** All that replicas must agree on. One process keeps it in memory. */
export interface Store {
  /** Adds one to a counter that starts again `windowSeconds` after its first use. */
  increment(key: string, windowSeconds: number): Promise<Tally>;
  /** Removes a counter. Of all who try at once, only one is told that it was there. */
  take(key: string): Promise<boolean>;
  /** It lives and dies with the counters, so losing a "used" mark also voids what it marked. */
  signingKey(): Promise<Uint8Array>;
  /** Tells the other replicas. */
  broadcast(message: string): Promise<void>;
  onBroadcast(listener: (message: string) => void): void;
  close(): void;
}

/** Every contract has its own limits, so the limiter only counts and its callers compare. */
export const COUNTER_OPTIONS = {
  keyPrefix: "toolcharter",
  points: Number.MAX_SAFE_INTEGER,
  duration: 60,
};

export function countersOn(
  limiter: Pick<RateLimiterMemory, "consume" | "delete">,
): Pick<Store, "increment" | "take"> {
  return {
    increment: async (key, customDuration) => {
      const record = await limiter.consume(key, 1, { customDuration });
      return { total: record.consumedPoints, resetsInMs: record.msBeforeNext };
    },
    take: (key) => limiter.delete(key),
  };
}

export function createMemoryStore(): Store {
  const key = randomBytes(32);
  return {
    ...countersOn(new RateLimiterMemory(COUNTER_OPTIONS)),
    signingKey: async () => key,
    broadcast: async () => {},
    onBroadcast: () => {},
    close: () => {},
  };
}
