import type { Schema } from "../schema/types.ts";
import { findValue } from "./find.ts";
import type { InclusionResult, SearchOptions } from "./types.ts";

/**
 * Whether every value that `a` accepts is accepted by `b`, with formats asserted and decimals
 * exact. "included" is a proof, and a witness has been confirmed by the validator. A schema that
 * `compileSchema` refuses throws the same `SchemaError` here.
 */
export function checkInclusion(a: Schema, b: Schema, options?: SearchOptions): InclusionResult {
  const result = findValue({ matching: [a], failing: [b] }, options);
  if (result.outcome === "none") return { verdict: "included" };
  if (result.outcome === "found") return { verdict: "not-included", witness: result.value };
  return { verdict: "unknown", reason: result.reason };
}
