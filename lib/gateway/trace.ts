import { randomUUID } from "node:crypto";

export interface Trace {
  id: string;
  /** The W3C `traceparent` that the server receives. */
  parent: string;
}

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

/** Joins the trace that the client names, or starts one. */
export function traceOf(traceparent: unknown): Trace {
  const match = typeof traceparent === "string" ? TRACEPARENT.exec(traceparent) : null;
  if (match?.[1]) return { id: match[1], parent: match[0] };
  const id = randomUUID().replaceAll("-", "");
  return { id, parent: `00-${id}-${id.slice(16)}-00` };
}
