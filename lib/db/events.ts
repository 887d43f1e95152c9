import type { Transaction } from "./database.ts";
import type { DatabaseLog } from "./driver.ts";

/** Something that every replica must hear of. Its payload is JSON, under 7 KB. */
export interface RegistryEvent<Payload> {
  name: string;
  /** Never set: it only carries the type. */
  payload?: Payload;
}

export interface Announcement {
  name: string;
  payload: unknown;
}

type Listener<Payload> = (payload: Payload) => unknown;

export function defineEvent<Payload = null>(name: string): RegistryEvent<Payload> {
  return { name };
}

/** Anything may have changed unheard, so whatever is cached must be read again. */
export const RESYNC = defineEvent("resync");

const announcements = new WeakMap<Transaction, Announcement[]>();

/** Starts collecting what a transaction announces. */
export function collectAnnouncements(tx: Transaction, into: Announcement[]): void {
  announcements.set(tx, into);
}

/** Tells every replica, this one included, if and when the transaction commits. */
export function announce<Payload>(
  tx: Transaction,
  event: RegistryEvent<Payload>,
  payload: Payload,
): void {
  const pending = announcements.get(tx);
  if (!pending) throw new Error(`"${event.name}" was announced outside a transaction.`);
  pending.push({ name: event.name, payload });
}

export class EventBus {
  readonly #listeners = new Map<string, Set<Listener<never>>>();

  constructor(private readonly log: DatabaseLog) {}

  /** Returns a function that stops listening. */
  on<Payload>(event: RegistryEvent<Payload>, listener: Listener<Payload>): () => void {
    const listeners = this.#listeners.get(event.name) ?? new Set();
    this.#listeners.set(event.name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  onResync(listener: () => unknown): () => void {
    return this.on(RESYNC, listener);
  }

  /** Never fails: what was announced has already been committed. */
  async deliver({ name, payload }: Announcement): Promise<void> {
    const listeners = [...(this.#listeners.get(name) ?? [])];
    const outcomes = await Promise.allSettled(
      listeners.map(async (listener) => listener(payload as never)),
    );
    for (const outcome of outcomes) {
      if (outcome.status === "rejected")
        this.log.error({ err: outcome.reason, event: name }, "A listener failed");
    }
  }
}
