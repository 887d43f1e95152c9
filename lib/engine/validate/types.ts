import type { JsonFault } from "../json/faults.ts";
import type { JsonValue } from "../json/value.ts";

export type Violation = {
  /** The place in the payload. For a missing field, the place where it should be. */
  pointer: string;
  /** Stable, such as "required" or "unknown-field". */
  code: string;
  /** Stands alone, and names the field by its full path. */
  message: string;
  expected?: JsonValue;
  /** The key or value that was probably meant. */
  suggestion?: string;
};

export interface ValidationResult {
  valid: boolean;
  violations: Violation[];
}

export type Validator = (value: unknown) => ValidationResult;

/** A validator that also takes what was lost in reading the value from text. */
export type PayloadCheck = (value: unknown, faults?: readonly JsonFault[]) => ValidationResult;

export interface ValidatorOptions {
  /** What messages call the whole payload. "The value" unless set. */
  subject?: string;
  /** Pointers to values that the model must not make up. Messages offer none for them. */
  neverInvent?: readonly string[];
  /** Leaves out advice on mending the value, for a reader who cannot. */
  isTerse?: boolean;
  /** Lets an integer beyond 2^53 pass, for a caller that vouches for its digits. */
  allowsUnsafeIntegers?: boolean;
}
