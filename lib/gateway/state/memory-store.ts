import { hash, randomBytes } from "node:crypto";
import type { Caller } from "../identity/caller.ts";
import { limitsUnavailable, type Store, type Tally } from "./store.ts";

interface Counter {
  owner: string;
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
  private readonly counters = new Map<string, Counter>();
  private readonly heldBy = new Map<string, number>();
  private sweptAt = 0;

  constructor(private readonly capacity: number) {}

  async increment(caller: Caller, name: string, windowSeconds: number): Promise<Tally> {
    const now = Date.now();
    const key = bounded(caller.key + name);
    const counter = this.counters.get(key) ?? this.add(key, bounded(caller.key), now);
    if (counter.expiresAt <= now) {
      counter.total = 0;
      counter.expiresAt = now + windowSeconds * 1000;
    }
    return { total: ++counter.total, resetsInMs: counter.expiresAt - now };
  }

  async take(caller: Caller, name: string): Promise<boolean> {
    const key = bounded(caller.key + name);
    const counter = this.counters.get(key);
    if (counter) this.remove(key, counter);
    return counter !== undefined && counter.expiresAt > Date.now();
  }

  async signingKey(): Promise<Uint8Array> {
    return this.key;
  }

  private add(key: string, owner: string, now: number): Counter {
    if (Math.abs(now - this.sweptAt) >= SWEEP_INTERVAL_MS) this.sweep(now);
    const held = this.heldBy.get(owner) ?? 0;
    if (this.counters.size >= this.capacity || held >= this.capacity * CALLERS_SHARE) {
      const usage = `${held} counters are this caller's, of ${this.counters.size}`;
      throw limitsUnavailable(`${usage}; raise limits.counters, or use Redis`);
    }
    const counter = { owner, total: 0, expiresAt: now };
    this.counters.set(key, counter);
    this.heldBy.set(owner, held + 1);
    return counter;
  }

  private remove(key: string, { owner }: Counter): void {
    this.counters.delete(key);
    const left = (this.heldBy.get(owner) ?? 0) - 1;
    if (left > 0) this.heldBy.set(owner, left);
    else this.heldBy.delete(owner);
  }

  private sweep(now: number): void {
    this.sweptAt = now;
    for (const [key, counter] of this.counters) {
      if (counter.expiresAt <= now) this.remove(key, counter);
    }
  }
}

/** A token's subject or task id may run to kilobytes. */
function bounded(key: string): string {
  return key.length <= 100 ? key : hash("sha256", key, "base64url");
}
