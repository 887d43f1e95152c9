import { randomUUID } from "node:crypto";

const SESSION_ID = /^[\da-f-]{36}(~[a-z.]{1,24}){0,8}$/;

/**
 * A 2025 client states its capabilities once, in `initialize`. The gateway stores nothing: it writes
 * them into the session id, which any replica can read. The id grants nothing, so it is not signed.
 */
export function mintSessionId(capabilities: string[]): string {
  return [randomUUID(), ...capabilities].join("~");
}

export function readSessionId(header: unknown): { id: string; capabilities: string[] } | undefined {
  if (typeof header !== "string" || !SESSION_ID.test(header)) return undefined;
  const [id = "", ...capabilities] = header.split("~");
  return { id, capabilities };
}
