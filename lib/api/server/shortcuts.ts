import type {
  IncomingMessage,
  OutgoingHttpHeaders,
  RequestListener,
  ServerResponse,
} from "node:http";
import { Counter } from "prom-client";
import { tokenCacheOf } from "../../registry/access/credentials.ts";
import { type Actor, defineService, type Registry } from "../../registry/context.ts";
import { metricsOf } from "./metrics.ts";

export interface Answer {
  status: number;
  headers: OutgoingHttpHeaders;
  body?: Buffer | string;
}

/**
 * Answers a request from memory, at an address that its route has already parsed and accepted.
 * If it returns nothing or throws, the request takes the route, which has the last word.
 */
export interface Shortcut {
  method: "GET" | "POST";
  answer(actor: Actor, request: IncomingMessage, body?: Buffer): Answer | undefined;
}

const MOST_ADDRESSES = 20_000;
const LONGEST_ADDRESS = 500;
const BEARER = "Bearer ";

const shortcutsOf = defineService(() => new Map<string | undefined, Shortcut>());

export function addShortcut(registry: Registry, url: string, shortcut: Shortcut): void {
  // At this level each request is logged, which only its route does.
  if (registry.log.isLevelEnabled("debug") || url.length > LONGEST_ADDRESS) return;
  const shortcuts = shortcutsOf(registry);
  if (shortcuts.size >= MOST_ADDRESSES) shortcuts.clear();
  shortcuts.set(url, shortcut);
}

/** Counting costs a request one addition; the metric catches up when it is scraped. */
function createTally(registry: Registry): { count: number } {
  const tally = { count: 0 };
  new Counter({
    name: "toolcharter_repeated_requests_total",
    help: "Manifest reads and validations answered from memory. They are not timed.",
    registers: [metricsOf(registry).metrics],
    collect() {
      this.inc(tally.count);
      tally.count = 0;
    },
  });
  return tally;
}

/**
 * Gateways ask the same few addresses over and over, and routing such a request costs as much as
 * answering it. This goes in front of the router, for tokens that may read manifests.
 */
export function withShortcuts(registry: Registry, route: RequestListener): RequestListener {
  const shortcuts = shortcutsOf(registry);
  const tokens = tokenCacheOf(registry);
  const tally = createTally(registry);

  const tryToAnswer = (
    shortcut: Shortcut,
    request: IncomingMessage,
    response: ServerResponse,
    body?: Buffer,
  ): boolean => {
    const { authorization } = request.headers;
    if (!authorization?.startsWith(BEARER)) return false;
    const actor = tokens.cached(authorization.slice(BEARER.length));
    if (!actor?.permissions.has("manifests:read")) return false;
    let answer: Answer | undefined;
    try {
      answer = shortcut.answer(actor, request, body);
    } catch {
      return false;
    }
    if (!answer) return false;
    tally.count++;
    response.writeHead(answer.status, answer.headers).end(answer.body);
    return true;
  };

  return (request, response) => {
    const shortcut = shortcuts.get(request.url);
    if (!shortcut || shortcut.method !== request.method) return route(request, response);
    if (shortcut.method === "GET") {
      if (!tryToAnswer(shortcut, request, response)) route(request, response);
      return;
    }
    const length = Number(request.headers["content-length"]);
    if (!(length > 0)) return route(request, response);
    request.once("data", (chunk: Buffer) => {
      if (chunk.length === length && tryToAnswer(shortcut, request, response, chunk)) return;
      request.pause().unshift(chunk);
      // Node drains a refused request's body only if nobody began to read it.
      response.once("finish", () => request.resume());
      route(request, response);
    });
  };
}
