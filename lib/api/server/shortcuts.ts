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

/** A request whose whole body has come in one piece. */
interface Arrival {
  shortcut: Shortcut;
  request: IncomingMessage;
  response: ServerResponse;
  body: Buffer;
}

/**
 * Gateways ask the same few addresses over and over, and routing such a request costs as much as
 * answering it. This goes in front of the router, for tokens that may read manifests.
 */
export function withShortcuts(registry: Registry, route: RequestListener): RequestListener {
  const shortcuts = shortcutsOf(registry);
  const tokens = tokenCacheOf(registry);
  const tally = createTally(registry);
  const arrivals: Arrival[] = [];

  const answerOf = (
    shortcut: Shortcut,
    request: IncomingMessage,
    body?: Buffer,
  ): Answer | undefined => {
    const { authorization } = request.headers;
    if (!authorization?.startsWith(BEARER)) return undefined;
    const actor = tokens.cached(authorization.slice(BEARER.length));
    if (!actor?.permissions.has("manifests:read")) return undefined;
    try {
      return shortcut.answer(actor, request, body);
    } catch {
      return undefined;
    }
  };

  const send = (response: ServerResponse, { status, headers, body }: Answer): void => {
    tally.count++;
    response.writeHead(status, headers).end(body);
  };

  const handBack = (request: IncomingMessage, response: ServerResponse, chunk: Buffer): void => {
    request.unshift(chunk);
    // Node drains a refused request's body only if nobody began to read it.
    response.once("finish", () => request.resume());
    route(request, response);
  };

  // Validations run much faster back to back than between writes to sockets. So all that one turn
  // of the event loop has read is judged first, and only then answered.
  const answerArrivals = (): void => {
    const arrived = arrivals.splice(0);
    const answers = arrived.map(({ shortcut, request, body }) => answerOf(shortcut, request, body));
    for (const [index, { request, response, body }] of arrived.entries()) {
      const answer = answers[index];
      if (answer) {
        send(response, answer);
        request.resume();
      } else {
        handBack(request, response, body);
      }
    }
  };

  return (request, response) => {
    const shortcut = shortcuts.get(request.url);
    if (!shortcut || shortcut.method !== request.method) return route(request, response);
    if (shortcut.method === "GET") {
      const answer = answerOf(shortcut, request);
      return answer ? send(response, answer) : route(request, response);
    }
    const length = Number(request.headers["content-length"]);
    if (!(length > 0)) return route(request, response);
    request.once("data", (body: Buffer) => {
      // Paused, it does not end, and can still be handed back.
      request.pause();
      if (body.length < length) return handBack(request, response, body);
      if (arrivals.length === 0) setImmediate(answerArrivals);
      arrivals.push({ shortcut, request, response, body });
    });
  };
}
