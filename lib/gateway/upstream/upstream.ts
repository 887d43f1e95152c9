import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import type { Input } from "../call.ts";
import type { Cancellation } from "../cancellation.ts";
import type { UpstreamSettings } from "../config/file.ts";
import { declareCapabilities } from "../protocol/capabilities.ts";
import { ErrorCode } from "../protocol/errors.ts";
import type { Era } from "../protocol/revisions.ts";
import { Endpoint, type Headers } from "./endpoint.ts";
import type { Answer, Fault } from "./exchange.ts";
import { mayHaveRun } from "./faults.ts";
import { isStale, type Link, modernEnvelope, resultOf, wasUnread } from "./handshake.ts";
import { Links } from "./links.ts";

export interface UpstreamCall {
  name: string;
  arguments: JsonObject;
  input: Input;
  meta: JsonObject;
  /** The verified caller and the trace. */
  callerHeaders: Headers;
  /** `Mcp-Method`, `Mcp-Name` and `Mcp-Param-*`. */
  routingHeaders: Headers;
  capabilities: string[];
  /** Calls with the same key share a session on a server that keeps them. */
  sessionKey: string;
  timeoutMs: number;
  cancellation: Cancellation;
  onProgress(params: JsonObject): void;
  /** Puts a 2025 server's question to the client. Absent when the client cannot be asked mid-call. */
  ask?(request: JsonObject): Promise<JsonObject | undefined>;
}

export interface Attempt {
  outcome: Answer | Fault;
  /** The server's, once it has been greeted. */
  era?: Era;
  /** False when the tool call was never sent, or was turned away at the door. */
  mayHaveRun: boolean;
}

const UNANSWERED = {
  error: { code: ErrorCode.MethodNotFound, message: "The client cannot answer this request." },
};

/** One MCP server, of either era. Nothing is sent to it before the first valid call. */
export class Upstream {
  private readonly endpoint: Endpoint;
  private readonly links: Links;

  constructor(settings: UpstreamSettings, maxBytes: number) {
    this.endpoint = new Endpoint(settings, maxBytes);
    this.links = new Links(this.endpoint);
  }

  async call(call: UpstreamCall, mayReconnect = true): Promise<Attempt> {
    const link = this.links.find(call.sessionKey) ?? (await this.greet(call));
    if (link.kind === "fault") return { outcome: link, mayHaveRun: false };
    if (call.cancellation.isCancelled) {
      return { outcome: { kind: "fault", reason: "cancelled" }, mayHaveRun: false };
    }

    const outcome = await (link.era === "modern"
      ? this.callModern(link, call)
      : this.callLegacy(link, call));
    if (isStale(link, outcome)) {
      this.links.discard(call.sessionKey, link);
      if (mayReconnect && wasUnread(link, outcome)) return this.call(call, false);
    } else if (link.isGuess && resultOf(outcome)) {
      this.links.confirm(link);
    }
    return { outcome, era: link.era, mayHaveRun: mayHaveRun(outcome) };
  }

  endSession(sessionKey: string): void {
    this.links.endSession(sessionKey);
  }

  close(): Promise<void> {
    this.links.endAllSessions();
    return this.endpoint.close();
  }

  private greet(call: UpstreamCall): Promise<Link | Fault> {
    return this.links.open(call.sessionKey, {
      headers: call.callerHeaders,
      capabilities: declareCapabilities(call.ask ? call.capabilities : []),
      timeoutMs: call.timeoutMs,
    });
  }

  private callModern(link: Link, call: UpstreamCall): Promise<Answer | Fault> {
    const meta = Object.assign(modernEnvelope(declareCapabilities(call.capabilities)), call.meta);
    const message = requestOf(this.endpoint.nextRequestId(), call, meta);
    const { timeoutMs, cancellation, callerHeaders, routingHeaders } = call;
    const onMessage = (streamed: JsonObject): undefined => relayProgress(streamed, call);
    const post = { message, timeoutMs, cancellation, onMessage };
    return this.endpoint.post(post, callerHeaders, link.headers, routingHeaders);
  }

  /** A 2025 server may ask questions in the middle of a call, and must be told of a cancellation. */
  private async callLegacy(link: Link, call: UpstreamCall): Promise<Answer | Fault> {
    const { timeoutMs, cancellation, callerHeaders, ask } = call;
    const notify = (message: JsonObject): undefined =>
      void this.endpoint.notify(message, callerHeaders, link.headers);
    const onMessage = (streamed: JsonObject): Promise<void> | undefined => {
      const { id, method } = streamed;
      if (typeof id !== "string" && typeof id !== "number") return relayProgress(streamed, call);
      const respond = (answer: JsonObject = UNANSWERED): undefined => notify({ id, ...answer });
      if (method === "ping") return respond({ result: {} });
      return ask ? ask(streamed).then(respond) : respond();
    };

    const requestId = this.endpoint.nextRequestId();
    const message = requestOf(requestId, call, call.meta);
    const post = { message, timeoutMs, cancellation, onMessage };
    const outcome = await this.endpoint.post(post, callerHeaders, link.headers);
    if (outcome.kind === "fault" && ["cancelled", "timeout"].includes(outcome.reason)) {
      notify({ method: "notifications/cancelled", params: { requestId } });
    }
    return outcome;
  }
}

function requestOf(id: number, call: UpstreamCall, _meta: JsonObject): JsonObject {
  const params = Object.assign({ name: call.name, arguments: call.arguments, _meta }, call.input);
  return { jsonrpc: "2.0", id, method: "tools/call", params };
}

function relayProgress({ method, params }: JsonObject, call: UpstreamCall): undefined {
  if (method === "notifications/progress" && isJsonObject(params)) call.onProgress(params);
}
