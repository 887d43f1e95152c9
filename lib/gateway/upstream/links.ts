import { LRUCache } from "lru-cache";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Endpoint, Headers } from "./endpoint.ts";
import type { Fault } from "./exchange.ts";
import { discover, hasSession, initialize, type Link, type Send } from "./handshake.ts";

/** On whose behalf a server is greeted. */
interface Greeter {
  headers: Headers;
  capabilities: JsonObject;
  /** That of the call which waits. */
  timeoutMs: number;
}

const SHORTEST_HANDSHAKE_TIMEOUT_MS = 1000;
const MAX_SESSIONS = 1000;
const IDLE_SESSION_MS = 30 * 60_000;

/** How one server is spoken to: by one link for everyone, or by a session for each key. */
export class Links {
  /** Set once the server is known to keep no sessions. */
  private shared?: Link;
  private keepsSessions = false;
  private readonly handshakes = new Map<string, Promise<Link | Fault>>();
  private readonly sessions = new LRUCache<string, Link>({
    max: MAX_SESSIONS,
    ttl: IDLE_SESSION_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (link) => this.endpoint.endSession(link.headers),
  });

  constructor(private readonly endpoint: Endpoint) {}

  find(sessionKey: string): Link | undefined {
    return this.shared ?? this.sessions.get(sessionKey);
  }

  /** Calls that arrive together wait for the same handshake. */
  open(sessionKey: string, greeter: Greeter): Promise<Link | Fault> {
    let handshake = this.handshakes.get(sessionKey);
    if (!handshake) {
      handshake = this.shakeHands(sessionKey, greeter).finally(() =>
        this.handshakes.delete(sessionKey),
      );
      this.handshakes.set(sessionKey, handshake);
    }
    return handshake;
  }

  /** Keeps a guessed link, once a call has gone through on it. */
  confirm(link: Link): void {
    this.shared = link;
  }

  /** Forgets a link that no longer works, unless another call has already replaced it. */
  discard(sessionKey: string, link: Link): void {
    if (this.shared === link) this.shared = undefined;
    if (this.sessions.peek(sessionKey) === link) this.endSession(sessionKey);
  }

  endSession(sessionKey: string): void {
    this.sessions.delete(sessionKey);
  }

  endAllSessions(): void {
    this.sessions.clear();
  }

  private async shakeHands(sessionKey: string, greeter: Greeter): Promise<Link | Fault> {
    const { endpoint } = this;
    // Half for each era's greeting: a server that is slow to wake gets as long as the call would.
    const timeoutMs = Math.max(greeter.timeoutMs / 2, SHORTEST_HANDSHAKE_TIMEOUT_MS);
    const send: Send = async (body, headers) => {
      const message: JsonObject = { jsonrpc: "2.0", ...body };
      if (!body.method.startsWith("notifications/")) message.id = endpoint.nextRequestId();
      const post = () => endpoint.post({ message, timeoutMs }, greeter.headers, headers);
      const outcome = await post();
      return outcome.kind === "fault" && endpoint.moveTo(outcome.redirect) ? post() : outcome;
    };
    const link = await (this.keepsSessions ? initialize : discover)(send, greeter.capabilities);
    if (link.kind === "fault" || link.isGuess) return link;

    this.keepsSessions = hasSession(link);
    if (this.keepsSessions) this.sessions.set(sessionKey, link);
    else this.shared = link;
    return link;
  }
}
