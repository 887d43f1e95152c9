import { LRUCache } from "lru-cache";
import { Pool } from "undici";
import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import type { Cancellation } from "../cancellation.ts";
import type { UpstreamSettings } from "../config/file.ts";
import { declareCapabilities } from "../protocol/capabilities.ts";
import { ErrorCode } from "../protocol/errors.ts";
import type { Era } from "../protocol/revisions.ts";
import { type Answer, exchange, type Fault } from "./exchange.ts";
import { mayHaveRun } from "./faults.ts";
import {
  discover,
  hasSession,
  initialize,
  isStale,
  type Link,
  modernEnvelope,
  resultOf,
  type Send,
  wasUnread,
} from "./handshake.ts";

export interface UpstreamCall {
  params: JsonObject & { _meta: JsonObject };
  /** The verified caller and the trace. */
  callerHeaders: Record<string, string>;
  /** `Mcp-Name` and `Mcp-Param-*`. */
  routingHeaders: Record<string, string>;
  capabilities: string[];
  /** Calls with the same key share a session on a server that keeps them. */
  sessionKey: string;
  timeoutMs: number;
  cancellation: Cancellation;
  onProgress(params: JsonObject): void;
  /** Puts a 2025 server's question to the client. Absent when the client cannot be asked mid-call. */
  ask?(request: JsonObject): Promise<JsonObject | undefined>;
}

/** `mayHaveRun` is false when the tool call was never sent, or was turned away at the door. */
export type UpstreamOutcome = (Answer | Fault) & { era?: Era; mayHaveRun: boolean };

const NOTICE_TIMEOUT_MS = 4000;
const SHORTEST_HANDSHAKE_TIMEOUT_MS = 1000;
const MAX_SESSIONS = 1000;
const IDLE_SESSION_MS = 30 * 60_000;

/** One MCP server, of either era. Nothing is sent to it before the first valid call. */
export class Upstream {
  private readonly pool: Pool;
  private readonly origin: string;
  private path: string;
  private readonly headers: Record<string, string>;
  private lastId = 0;
  /** Set once the server is known to keep no sessions. */
  private sharedLink?: Link;
  private keepsSessions = false;
  private readonly handshakes = new Map<string, Promise<Link | Fault>>();
  private readonly sessions = new LRUCache<string, Link>({
    max: MAX_SESSIONS,
    ttl: IDLE_SESSION_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (link) => this.endSession(link),
  });

  constructor(
    settings: UpstreamSettings,
    private readonly maxBytes: number,
  ) {
    const url = new URL(settings.url);
    // Each exchange keeps its own time.
    this.pool = new Pool(url.origin, { headersTimeout: 0, bodyTimeout: 0 });
    this.origin = url.origin;
    this.path = url.pathname + url.search;
    this.headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...settings.headers,
    };
    if (settings.token) this.headers.authorization = `Bearer ${settings.token}`;
  }

  async call(call: UpstreamCall, mayReconnect = true): Promise<UpstreamOutcome> {
    const link = this.sharedLink ?? this.sessions.get(call.sessionKey) ?? (await this.open(call));
    if (link.kind === "fault") return { ...link, mayHaveRun: false };
    if (call.cancellation.isCancelled) {
      return { kind: "fault", reason: "cancelled", mayHaveRun: false };
    }

    const outcome = await this.callTool(link, call);
    if (isStale(link, outcome)) {
      if (this.sharedLink === link) this.sharedLink = undefined;
      if (this.sessions.peek(call.sessionKey) === link) this.sessions.delete(call.sessionKey);
      if (mayReconnect && wasUnread(link, outcome)) return this.call(call, false);
    } else if (link.isGuess && resultOf(outcome)) {
      this.sharedLink = link;
    }
    return { ...outcome, era: link.era, mayHaveRun: mayHaveRun(outcome) };
  }

  forgetSession(sessionKey: string): void {
    this.sessions.delete(sessionKey);
  }

  async close(): Promise<void> {
    this.sessions.clear();
    await this.pool.close();
  }

  private open(call: UpstreamCall): Promise<Link | Fault> {
    let handshake = this.handshakes.get(call.sessionKey);
    if (!handshake) {
      handshake = this.shakeHands(call).finally(() => this.handshakes.delete(call.sessionKey));
      this.handshakes.set(call.sessionKey, handshake);
    }
    return handshake;
  }

  private async shakeHands(call: UpstreamCall): Promise<Link | Fault> {
    // Half for each era's greeting: a server that is slow to wake gets as long as the call would.
    const timeoutMs = Math.max(call.timeoutMs / 2, SHORTEST_HANDSHAKE_TIMEOUT_MS);
    const send: Send = async (body, headers) => {
      const message: JsonObject = { jsonrpc: "2.0", ...body };
      if (!body.method.startsWith("notifications/")) message.id = ++this.lastId;
      const post = () => this.send(message, { ...call.callerHeaders, ...headers }, timeoutMs);
      const outcome = await post();
      return outcome.kind === "fault" && this.moveTo(outcome.redirect) ? post() : outcome;
    };
    const capabilities = declareCapabilities(call.ask ? call.capabilities : []);
    const link = await (this.keepsSessions ? initialize : discover)(send, capabilities);
    if (link.kind === "fault" || link.isGuess) return link;

    this.keepsSessions = hasSession(link);
    if (this.keepsSessions) this.sessions.set(call.sessionKey, link);
    else this.sharedLink = link;
    return link;
  }

  /** Many servers redirect /mcp to /mcp/. Credentials never follow one to another origin. */
  private moveTo(location: string | undefined): boolean {
    const here = this.origin + this.path;
    if (location === undefined || !URL.canParse(location, here)) return false;
    const { origin, pathname, search } = new URL(location, here);
    if (origin === this.origin) this.path = pathname + search;
    return origin === this.origin;
  }

  private async callTool(link: Link, call: UpstreamCall): Promise<Answer | Fault> {
    const id = ++this.lastId;
    const headers = { ...this.headers, ...call.callerHeaders, ...link.headers };
    let params = call.params;
    if (link.era === "modern") {
      const envelope = modernEnvelope(declareCapabilities(call.capabilities));
      params = { ...params, _meta: { ...params._meta, ...envelope } };
      Object.assign(headers, call.routingHeaders)["mcp-method"] = "tools/call";
    }

    const outcome = await exchange(this.pool, {
      path: this.path,
      headers,
      message: { jsonrpc: "2.0", id, method: "tools/call", params },
      timeoutMs: call.timeoutMs,
      maxBytes: this.maxBytes,
      cancellation: call.cancellation,
      onMessage: (message) => {
        if (message.id !== undefined) return this.answerServer(message, link, call, headers);
        const isProgress = message.method === "notifications/progress";
        if (isProgress && isJsonObject(message.params)) call.onProgress(message.params);
        return undefined;
      },
    });

    // Hanging up cancels a modern request, but a 2025 server has to be told.
    const wasGivenUp =
      outcome.kind === "fault" && (outcome.reason === "cancelled" || outcome.reason === "timeout");
    if (wasGivenUp && link.era === "legacy") {
      const cancelled = { method: "notifications/cancelled", params: { requestId: id } };
      void this.send({ jsonrpc: "2.0", ...cancelled }, headers);
    }
    return outcome;
  }

  private answerServer(
    request: JsonObject,
    link: Link,
    call: UpstreamCall,
    headers: Record<string, string>,
  ): Promise<void> | undefined {
    const { id } = request;
    if (link.era === "modern" || (typeof id !== "string" && typeof id !== "number")) return;
    const unanswered = {
      error: { code: ErrorCode.MethodNotFound, message: "The client cannot answer this request." },
    };
    const respond = (answer: JsonObject = unanswered): undefined =>
      void this.send({ jsonrpc: "2.0", id, ...answer }, headers);

    if (request.method === "ping") return respond({ result: {} });
    return call.ask ? call.ask(request).then(respond) : respond();
  }

  private send(
    message: JsonObject,
    headers: Record<string, string>,
    timeoutMs = NOTICE_TIMEOUT_MS,
  ): Promise<Answer | Fault> {
    return exchange(this.pool, {
      path: this.path,
      headers: { ...this.headers, ...headers },
      message,
      timeoutMs,
      maxBytes: this.maxBytes,
    });
  }

  private endSession(link: Link): void {
    const headers = { ...this.headers, ...link.headers };
    const signal = AbortSignal.timeout(NOTICE_TIMEOUT_MS);
    this.pool
      .request({ method: "DELETE", path: this.path, headers, signal })
      .then(({ body }) => body.dump())
      // The server forgets an idle session by itself.
      .catch(() => {});
  }
}
