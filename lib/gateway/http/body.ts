import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { ErrorCode, RpcError } from "../protocol/errors.ts";

const JSON_MEDIA_TYPE = /^application\/json\s*(;\s*charset="?utf-?8"?\s*)?$/i;

export function readBody(request: IncomingMessage, maxBytes: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const refuse = (status: number, code: number, message: string): void =>
      reject(new RpcError(status, code, message));
    if (!JSON_MEDIA_TYPE.test(request.headers["content-type"] ?? "")) {
      return refuse(415, ErrorCode.InvalidRequest, "Content-Type must be application/json.");
    }

    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= maxBytes) return;
      // The rest flows on unread, so that a client which is still sending gets this answer.
      request.removeAllListeners("data");
      chunks.length = 0;
      refuse(413, ErrorCode.InvalidRequest, `The request is larger than ${maxBytes} bytes.`);
    });
    request.on("error", () => refuse(400, ErrorCode.Parse, "The request was cut short."));
    request.on("end", () => {
      const bytes = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      // Decoding would replace bad bytes, and the server would get text that nobody sent.
      if (isUtf8(bytes)) resolve(bytes.toString());
      else refuse(400, ErrorCode.Parse, "The request is not valid UTF-8.");
    });
  });
}
