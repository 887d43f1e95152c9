import type { JsonObject } from "../../engine/json/value.ts";
import type { Caller } from "../identity/caller.ts";
import { Refusal } from "../refusal.ts";

export interface Tally {
  total: number;
  resetsInMs: number;
}

/** A client's message, on its way to whichever replica holds the call that waits for it. */
export interface Letter {
  address: string;
  message: JsonObject;
}

/** All that replicas must agree on. One process keeps it in memory. */
export interface Store {
  /** Adds one to a caller's counter, which starts again `windowSeconds` after its first use. */
  increment(caller: Caller, name: string, windowSeconds: number): Promise<Tally>;
  /** Removes a counter. Of all who try at once, only one is told that it was there. */
  take(caller: Caller, name: string): Promise<boolean>;
  /** It lives and dies with the counters, so losing a "used" mark also voids what it marked. */
  signingKey(): Promise<Uint8Array>;
  /** Tells the other replicas, where there can be any. */
  broadcast?(letter: Letter): Promise<void>;
  onBroadcast?(listener: (letter: Letter) => void): void;
  close?(): void;
}

/** A call that cannot be counted is not made. */
export function limitsUnavailable(cause: string): Refusal {
  const message = "The call was not made, because its limits cannot be checked just now.";
  const next = "Try again later.";
  return new Refusal({ code: "limits_unavailable", class: "transient", message, next }, cause);
}
