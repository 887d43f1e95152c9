import { Pool } from "undici";
import type { JsonObject } from "../../engine/json/value.ts";
import type { UpstreamSettings } from "../config/file.ts";
import { type Answer, exchange, type Fault, type Post } from "./exchange.ts";

export type Headers = Record<string, string>;

const NOTICE_TIMEOUT_MS = 4000;

/** A server's address, the gateway's credentials for it, and the connections to it. */
export class Endpoint {
  private readonly pool: Pool;
  private readonly origin: string;
  private path: string;
  private readonly headers: Headers;
  private lastId = 0;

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

  nextRequestId(): number {
    return ++this.lastId;
  }

  post(post: Post, ...headers: Headers[]): Promise<Answer | Fault> {
    // On Node 20, spreading several objects costs many times what this does.
    const merged = Object.assign({}, this.headers, ...headers);
    const body = JSON.stringify(post.message);
    const request = { method: "POST", path: this.path, headers: merged, body };
    return exchange(this.pool, request, post, this.maxBytes);
  }

  /** Sends a notification or a response, which gets no answer. */
  notify(message: JsonObject, ...headers: Headers[]): void {
    const post = { message: { jsonrpc: "2.0", ...message }, timeoutMs: NOTICE_TIMEOUT_MS };
    void this.post(post, ...headers);
  }

  /** Many servers redirect /mcp to /mcp/. Credentials never follow one to another origin. */
  moveTo(location: string | undefined): boolean {
    const here = this.origin + this.path;
    if (location === undefined || !URL.canParse(location, here)) return false;
    const { origin, pathname, search } = new URL(location, here);
    if (origin === this.origin) this.path = pathname + search;
    return origin === this.origin;
  }

  endSession(sessionHeaders: Headers): void {
    const headers = { ...this.headers, ...sessionHeaders };
    const signal = AbortSignal.timeout(NOTICE_TIMEOUT_MS);
    this.pool
      .request({ method: "DELETE", path: this.path, headers, signal })
      .then(({ body }) => body.dump())
      // The server forgets an idle session by itself.
      .catch(() => {});
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
