import type { JsonValue } from "../json/value.ts";

export type InclusionResult =
  | { verdict: "included" }
  | { verdict: "not-included"; witness: JsonValue }
  | { verdict: "unknown"; reason: string };
