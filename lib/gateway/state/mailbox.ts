import type { JsonObject } from "../../engine/json/value.ts";
import type { Store } from "./store.ts";

type Recipient = (message: JsonObject) => void;

/**
 * A 2025 client answers a question, or cancels a call, in a POST of its own, which may reach any
 * replica. The mailbox takes it to the call that is waiting.
 */
export class Mailbox {
  private readonly recipients = new Map<string, Set<Recipient>>();

  constructor(private readonly store: Store) {
    store.onBroadcast?.(({ address, message }) => this.deliverHere(address, message));
  }

  /** Returns the function that stops listening. */
  listen(address: string, recipient: Recipient): () => void {
    const atAddress = this.recipients.get(address) ?? new Set();
    this.recipients.set(address, atAddress.add(recipient));
    return () => {
      if (atAddress.delete(recipient) && atAddress.size === 0) this.recipients.delete(address);
    };
  }

  async deliver(address: string, message: JsonObject): Promise<void> {
    if (this.recipients.has(address)) this.deliverHere(address, message);
    else await this.store.broadcast?.({ address, message });
  }

  private deliverHere(address: string, message: JsonObject): void {
    // Clients that send no session id can share an address, and then it is not known which is meant.
    const [recipient, ...others] = this.recipients.get(address) ?? [];
    if (others.length === 0) recipient?.(message);
  }
}
