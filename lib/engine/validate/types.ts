import type { JsonValue } from "../json/value.ts";

export type Violation = {
  /** The place in the payload. For a missing field, the place where it should be. */
  pointer: string;
  /** Stable, such as "required" or "unknown-field". */
  code: string;
  /** One sentence that stands alone. */
  message: string;
  expected?: JsonValue;
};

export interface ValidationResult {
  valid: boolean;
  violations: Violation[];
}

export type Validator = (value: unknown) => ValidationResult;
