import type { IncomingHttpHeaders } from "node:http";
import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import type { Dispatcher } from "undici";
import { isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";
import { LIMITS } from "../../engine/schema/limits.ts";
import type { Cancellation } from "../cancellation.ts";

export interface Answer {
  kind: "answer";
  /** The JSON-RPC response, with a `result` or an `error`. */
  message: JsonObject;
  text: string;
  status: number;
  sessionId?: string;
}

export interface Fault {
  kind: "fault";
  /** Only "unreachable" shows that the server never saw the request. */
  reason: "unreachable" | "timeout" | "cancelled" | "cut-off" | "no-answer" | "too-large";
  status?: number;
  /** The code of a JSON-RPC error that answered no request in particular. */
  errorCode?: number;
  /** Where a 307 or 308 points. */
  redirect?: string;
  /** For the log, such as the network's own code ECONNREFUSED. */
  cause?: string;
}

export interface Post {
  message: JsonObject;
  timeoutMs: number;
  cancellation?: Cancellation;
  /** What the server streams before its answer. The timeout waits for a returned promise. */
  onMessage?(message: JsonObject): Promise<void> | undefined;
}

/** How long a stream may stay open after its answer, before its connection is dropped. */
const LINGER_MS = 1000;
/** Room for what stands around a message in a stream. The message itself is measured exactly. */
const EVENT_FRAMING = 1024;
const UTF8 = new TextDecoder();
const END_OF_EVENT = Buffer.from("\n\n");

/** One POST and its response, JSON or streamed. It never rejects. */
export function exchange(
  pool: Dispatcher,
  request: Dispatcher.DispatchOptions,
  post: Post,
  maxBytes: number,
): Promise<Answer | Fault> {
  return new Promise((resolve) => {
    pool.dispatch(request, new ResponseReader(post, maxBytes, resolve));
  });
}

class ResponseReader implements Dispatcher.DispatchHandler {
  private controller?: Dispatcher.DispatchController;
  private timer: NodeJS.Timeout;
  private status = 0;
  private sessionId?: string;
  private errorCode?: number;
  private redirect?: string;
  private readonly chunks: Buffer[] = [];
  private bytesReceived = 0;
  private feedStream?: (chunk: Buffer) => void;
  private questionsOpen = 0;
  private isSettled = false;
  private hasEnded = false;

  constructor(
    private readonly post: Post,
    private readonly maxBytes: number,
    private readonly resolve: (outcome: Answer | Fault) => void,
  ) {
    this.timer = setTimeout(() => {
      if (this.questionsOpen === 0) this.giveUp(this.controller ? "timeout" : "unreachable");
    }, post.timeoutMs);
    post.cancellation?.onCancel(() => {
      if (!this.isSettled) this.giveUp("cancelled");
    });
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    // The connection took so long that the call was given up, so it must not be sent after all.
    if (this.isSettled) this.hangUp();
  }

  onResponseStart(_controller: unknown, status: number, headers: IncomingHttpHeaders): void {
    this.status = status;
    if (status === 307 || status === 308) this.redirect = headers.location;
    const sessionId = headers["mcp-session-id"];
    if (typeof sessionId === "string") this.sessionId = sessionId;
    if (!/^text\/event-stream/i.test(headers["content-type"] ?? "")) return;

    const decoder = new StringDecoder();
    const parser = createParser({
      maxBufferSize: this.maxBytes + EVENT_FRAMING,
      onEvent: ({ data }) => {
        if (Buffer.byteLength(data) > this.maxBytes) this.giveUp("too-large");
        else this.receive(data);
      },
      onError: ({ type }) => {
        if (type === "max-buffer-size-exceeded") this.giveUp("too-large");
      },
    });
    this.feedStream = (chunk) => parser.feed(decoder.write(chunk));
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (this.isSettled) return;
    this.bytesReceived += chunk.length;
    if (this.feedStream) this.feedStream(chunk);
    else if (this.bytesReceived > this.maxBytes) this.giveUp("too-large");
    else this.chunks.push(chunk);
  }

  onResponseEnd(): void {
    this.hasEnded = true;
    clearTimeout(this.timer);
    if (this.isSettled) return;
    // Hand-written servers leave out the blank line that ends their last event.
    if (this.feedStream) this.feedStream(END_OF_EVENT);
    else this.receive(UTF8.decode(Buffer.concat(this.chunks)));
    if (this.isSettled) return;
    const reason = this.feedStream && this.status === 200 ? "cut-off" : "no-answer";
    const { status, errorCode, redirect } = this;
    this.settle({ kind: "fault", reason, status, errorCode, redirect });
  }

  onResponseError(_controller: unknown, error: NodeJS.ErrnoException): void {
    this.hasEnded = true;
    clearTimeout(this.timer);
    const reason = this.controller ? "cut-off" : "unreachable";
    this.settle({ kind: "fault", reason, cause: error.code });
  }

  private receive(text: string): void {
    const message = this.isSettled ? undefined : parseMessage(text);
    if (message === undefined) return;

    if (isTooDeep(text, message)) {
      this.giveUp("no-answer", `more than ${LIMITS.valueDepth} levels`);
    } else if (typeof message.method === "string") {
      if (this.feedStream) this.waitFor(this.post.onMessage?.(message));
    } else if (message.id === this.post.message.id && isResponse(message)) {
      const { status, sessionId } = this;
      this.settle({ kind: "answer", message, text, status, sessionId });
    } else if (isJsonObject(message.error) && typeof message.error.code === "number") {
      this.errorCode = message.error.code;
    }
  }

  /** The time that a person takes over the server's question is not the server's. */
  private waitFor(question: Promise<void> | undefined): void {
    if (question === undefined) return;
    this.questionsOpen++;
    question.then(() => {
      this.questionsOpen--;
      if (!this.isSettled) this.timer.refresh();
    });
  }

  private settle(outcome: Answer | Fault): void {
    if (this.isSettled) return;
    this.isSettled = true;
    clearTimeout(this.timer);
    if (!this.hasEnded) this.timer = setTimeout(() => this.hangUp(), LINGER_MS).unref();
    this.resolve(outcome);
  }

  private giveUp(reason: Fault["reason"], cause?: string): void {
    this.settle({ kind: "fault", reason, cause });
    this.hangUp();
  }

  private hangUp(): void {
    if (!this.hasEnded) this.controller?.abort(new Error("The gateway stopped waiting."));
  }
}

function parseMessage(text: string): JsonObject | undefined {
  try {
    const message = JSON.parse(text);
    return isJsonObject(message) ? message : undefined;
  } catch {
    return undefined;
  }
}

/** Everything that later walks a message recurses, `JSON.stringify` included. */
function isTooDeep(text: string, message: JsonObject): boolean {
  // Each level takes two brackets, so most messages are too short to be worth the walk.
  return text.length > 2 * LIMITS.valueDepth && !isShallow(message, LIMITS.valueDepth);
}

function isShallow(value: JsonValue, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => isShallow(child, levels - 1));
}

function isResponse(message: JsonObject): boolean {
  return isJsonObject(message.result) !== isJsonObject(message.error);
}
