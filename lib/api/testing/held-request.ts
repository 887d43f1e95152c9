import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Caller } from "./caller.ts";

/** A request whose body is still to be sent. The server's "100 Continue" shows that it has it. */
export async function beginRequest(
  { url, token }: Pick<Caller, "url" | "token">,
  method: string,
  path: string,
  headers = {},
) {
  const sent = request(url + path, {
    method,
    headers: { authorization: `Bearer ${token}`, expect: "100-continue", ...headers },
  });
  const answered = once(sent, "response").then(([response]) => response as IncomingMessage);
  await once(sent, "continue");
  return { sent, answered };
}
