import type { Contract } from "./types.ts";

type Effect = "read-only" | "destructive" | "writes" | "undeclared";

/** What a tool's annotations say that calling it does. */
export function effectOf({ annotations }: Contract): Effect {
  if (annotations?.readOnlyHint) return "read-only";
  if (annotations?.destructiveHint) return "destructive";
  const isDeclared = annotations?.readOnlyHint === false || annotations?.destructiveHint === false;
  return isDeclared ? "writes" : "undeclared";
}
