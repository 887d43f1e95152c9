import { hash, randomBytes } from "node:crypto";
import type { Caller } from "../identity/caller.ts";
import { limitsUnavailable, type Store, type Tally } from "./store.ts";

interface Counter {
  total: number;
  expiresAt: number;
}

/** No caller may hold more of the counters, so that one who makes up task ids stops only itself. */
const CALLERS_SHARE = 1 / 4;
const SWEEP_INTERVAL_MS = 10_000;

/**
 * The store of a single process. When it is full it refuses new counters: to drop an old one
 * would hand its task a fresh allowance, or let a confirmation be used again.
 */
export class MemoryStore implements Store {
  private readonly key = randomBytes(32);
  private readonly byCaller = new Map<string, Map<string, Counter>>();
  private size = 0;
  private sweptAt = 0;

  constructor(private readonly capacity: number) {}

  async increment(caller: Caller, name: string, windowSeconds: number): Promise<Tally> {
    const now = Date.now();
    const [owner, key] = [bounded(caller.key), bounded(name)];
    const counter = this.byCaller.get(owner)?.get(key) ?? this.add(owner, key, now);
    if (counter.expiresAt <= now) {
      counter.total = 0;
      counter.expiresAt = now + windowSeconds * 1000;
    }
    return { total: ++counter.total, resetsInMs: counter.expiresAt - now };
  }

  async take(caller: Caller, name: string): Promise<boolean> {
    const [counters, key] = [this.byCaller.get(bounded(caller.key)), bounded(name)];
    const expiresAt = counters?.get(key)?.expiresAt ?? 0;
    if (counters?.delete(key)) this.size--;
    return expiresAt > Date.now();
  }

  async signingKey(): Promise<Uint8Array> {
    return this.key;
  }

  private add(owner: string, key: string, now: number): Counter {
    if (Math.abs(now - this.sweptAt) >= SWEEP_INTERVAL_MS) this.sweep(now);
    const counters = this.byCaller.get(owner) ?? new Map<string, Counter>();
    if (this.size >= this.capacity || counters.size >= this.capacity * CALLERS_SHARE) {
      const held = `${counters.size} counters are this caller's, of ${this.size}`;
      throw limitsUnavailable(`${held}; raise limits.counters, or use Redis`);
    }
    const counter = { total: 0, expiresAt: now };
    this.byCaller.set(owner, counters.set(key, counter));
    this.size++;
    return counter;
  }

  private sweep(now: number): void {
    this.sweptAt = now;
    for (const [owner, counters] of this.byCaller) {
      for (const [key, { expiresAt }] of counters) {
        if (expiresAt <= now && counters.delete(key)) this.size--;
      }
      if (counters.size === 0) this.byCaller.delete(owner);
    }
  }
}

/** A token's subject or task id may run to kilobytes. */
function bounded(key: string): string {
  return key.length <= 100 ? key : hash("sha256", key, "base64url");
}
