import { findJsonFaults, type JsonFault } from "./faults.ts";
import type { JsonValue } from "./value.ts";

/**
 * Reads a request or a response: strict JSON, and what parsing it lost. Throws a `SyntaxError`
 * for text that is not JSON or is nested too deeply.
 */
export function parseWireJson(text: string): { value: JsonValue; faults: JsonFault[] } {
  return { value: JSON.parse(text), faults: findJsonFaults(text) };
}
