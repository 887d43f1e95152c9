import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { JsonObject } from "../engine/json/value.ts";
import { Cancellation } from "./cancellation.ts";
import type { Reply } from "./http/reply.ts";
import type { Caller } from "./identity/caller.ts";
import { canAnswer, listCapabilities } from "./protocol/capabilities.ts";
import { readSessionId } from "./protocol/legacy-session.ts";
import type { ClientRequest, RequestId } from "./protocol/message.ts";
import { CAPABILITIES_KEY, type Era } from "./protocol/revisions.ts";
import type { Mailbox } from "./state/mailbox.ts";

/** How long a person has to answer a question. */
export const ANSWER_WINDOW_SECONDS = 600;

/** Tells one caller's 2025 sessions apart. Nobody can reach into another caller's. */
export function sessionKeyOf(caller: Caller, headers: IncomingHttpHeaders): string {
  return caller.key + (readSessionId(headers["mcp-session-id"])?.id ?? "");
}

export function addressOf(sessionKey: string, kind: "call" | "question", id: RequestId): string {
  return `${sessionKey} ${kind} ${JSON.stringify(id)}`;
}

/** The agent's end of one tool call: what it can do, and the ways to reach it before the result. */
export class Client {
  readonly cancellation = new Cancellation();
  readonly capabilities: string[];
  readonly sessionKey: string;
  private readonly stopListening?: () => void;

  constructor(
    readonly era: Era,
    request: ClientRequest,
    caller: Caller,
    headers: IncomingHttpHeaders,
    private readonly reply: Reply,
    private readonly mailbox: Mailbox,
  ) {
    const cancel = (): void => this.cancellation.cancel();
    // No stream can be resumed, so in either era a client that hangs up can never get its answer.
    reply.onAbandoned(cancel);
    if (era === "modern") {
      this.capabilities = listCapabilities(request.meta[CAPABILITIES_KEY]);
      this.sessionKey = caller.key;
      return;
    }
    const declared = readSessionId(headers["mcp-session-id"])?.capabilities;
    this.capabilities = declared && reply.canStream ? declared : [];
    this.sessionKey = sessionKeyOf(caller, headers);
    this.stopListening = mailbox.listen(addressOf(this.sessionKey, "call", request.id), cancel);
  }

  canAnswer(request: JsonObject): boolean {
    return canAnswer(this.capabilities, request);
  }

  /** Progress is only news, so it is dropped for a client that reads too slowly. */
  sendProgress(params: JsonObject): void {
    if (!this.reply.canStream || this.reply.isBackedUp) return;
    this.reply.stream({ jsonrpc: "2.0", method: "notifications/progress", params });
  }

  /** Puts a request to a 2025 client. Gives its `{result}` or `{error}`, or nothing if none comes. */
  async ask(request: JsonObject): Promise<JsonObject | undefined> {
    if (!this.canAnswer(request)) return undefined;
    const id = randomUUID();
    const { method = "", params = {} } = request;
    return new Promise((resolve) => {
      const settle = (answer?: JsonObject): void => {
        clearTimeout(timer);
        stopListening();
        resolve(answer);
      };
      const timer = setTimeout(settle, ANSWER_WINDOW_SECONDS * 1000);
      const stopListening = this.mailbox.listen(addressOf(this.sessionKey, "question", id), settle);
      this.cancellation.onCancel(settle);
      this.reply.stream({ jsonrpc: "2.0", id, method, params });
    });
  }

  /** Drops whatever still waits for this client. */
  release(): void {
    this.stopListening?.();
    this.cancellation.cancel();
  }
}
