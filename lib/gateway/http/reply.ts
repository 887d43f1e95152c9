import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { JsonObject } from "../../engine/json/value.ts";
import type { RpcError } from "../protocol/errors.ts";
import { serialize } from "../protocol/exact-numbers.ts";
import type { RequestId } from "../protocol/message.ts";

const STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

const LIST_START = Buffer.from('{"result":{"tools":[');
const COMMA = Buffer.from(",");

/** The answer to one POST: plain JSON, unless something has to reach the client before it. */
export class Reply {
  /** Set as soon as the request has been read, so that every error can name it. */
  id: RequestId | null = null;

  constructor(private readonly response: ServerResponse) {}

  get canStream(): boolean {
    return this.response.req.headers.accept?.includes("text/event-stream") === true;
  }

  get isBackedUp(): boolean {
    return this.response.writableNeedDrain;
  }

  /** Calls back if the client hangs up before the answer is complete. */
  onAbandoned(listener: () => void): void {
    if (this.response.destroyed) listener();
    this.response.on("close", () => {
      if (!this.response.writableEnded) listener();
    });
  }

  stream(message: JsonObject): void {
    if (this.response.writableEnded) return;
    this.openStream();
    this.response.write(eventOf(message));
  }

  result(result: JsonObject, status = 200, headers?: OutgoingHttpHeaders): void {
    this.finish(status, { jsonrpc: "2.0", id: this.id, result }, headers);
  }

  /** A result whose `tools` are already written as JSON. */
  toolList(tools: readonly Buffer[], rest: JsonObject): void {
    const withNone = serialize({ result: { tools: [], ...rest }, jsonrpc: "2.0", id: this.id });
    const entries = tools.flatMap((tool, index) => (index === 0 ? tool : [COMMA, tool]));
    const end = Buffer.from(withNone.slice(LIST_START.length));
    sendText(this.response, 200, Buffer.concat([LIST_START, ...entries, end]), "application/json");
  }

  error({ status, code, message, details: { data, headers } }: RpcError): void {
    const error: JsonObject = data === undefined ? { code, message } : { code, message, data };
    this.finish(status, { jsonrpc: "2.0", id: this.id, error }, headers);
  }

  empty(status: number): void {
    this.response.writeHead(status, { "content-length": 0 }).end();
  }

  /** A cancelled request gets no answer, and only a stream can end without one. */
  endUnanswered(): void {
    this.openStream();
    this.response.end();
  }

  private openStream(): void {
    if (!this.response.headersSent) this.response.writeHead(200, STREAM_HEADERS);
  }

  private finish(status: number, message: JsonObject, headers?: OutgoingHttpHeaders): void {
    if (this.response.headersSent) this.response.end(eventOf(message));
    else sendText(this.response, status, serialize(message), "application/json", headers);
  }
}

function eventOf(message: JsonObject): string {
  return `event: message\ndata: ${serialize(message)}\n\n`;
}

export function sendText(
  response: ServerResponse,
  status: number,
  text: string | Buffer,
  contentType: string,
  headers?: OutgoingHttpHeaders,
): void {
  const length = Buffer.byteLength(text);
  response.writeHead(status, { "content-type": contentType, "content-length": length, ...headers });
  response.end(text);
}
