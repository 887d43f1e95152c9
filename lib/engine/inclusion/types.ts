import type { ContractContext } from "../contract/types.ts";
import type { JsonValue } from "../json/value.ts";

export type InclusionResult =
  | { verdict: "included" }
  | { verdict: "not-included"; witness: JsonValue }
  | { verdict: "unknown"; reason: string };

/** `none` is a proof that no such value exists. Giving up is `unknown`. */
export type SearchResult<Value = JsonValue> =
  { outcome: "found"; value: Value } | { outcome: "none" } | { outcome: "unknown"; reason: string };

export interface SearchOptions extends ContractContext {
  /** Payloads to borrow values from, such as a contract's examples. They need not be valid. */
  hints?: readonly JsonValue[];
  /** Steps of work allowed. Steps, unlike seconds, give the same answer on every machine. */
  budget?: number;
  /** Whether to put an item in an array that could be left empty. Examples read better so. */
  fillsArrays?: boolean;
}

/** Asks for a value that passes each of `matching` and fails each of `failing`. */
export interface Query<Rule> {
  matching: readonly Rule[];
  failing?: readonly Rule[];
}
