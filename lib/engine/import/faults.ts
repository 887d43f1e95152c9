import type { JsonFault } from "../json/faults.ts";
import { getAtPointer, withValueAt } from "../json/pointer.ts";
import type { JsonValue } from "../json/value.ts";

export interface SettledFault {
  pointer: string;
  message: string;
  /** Whether the tool that holds this place must be left out. */
  isFatal: boolean;
  isAmbiguous: boolean;
}

const BOUND = /(?<!\/properties)\/((exclusiveM|m)(in|ax)imum|max(Length|Items|Properties))$/;
const ANNOTATION =
  /^.*?(?:[sS]chemas?|\/parameters)\b.*?(?<!\/(?:properties|schemas|\$defs|definitions))\/(default|examples?)(?=\/|$)/;

/**
 * Decides what to do with each number that a double cannot hold. Generators write int64's limits
 * as bounds; those move to the largest exact integer, since no larger one is ever accepted. An
 * inexact sample is dropped. Anywhere else the digits matter, and so does any duplicate key.
 */
export function settleFaults(
  document: JsonValue,
  faults: readonly JsonFault[],
): { document: JsonValue; faults: SettledFault[] } {
  let current = document;
  const settled = faults.map(({ pointer, code, message }): SettledFault => {
    const isAmbiguous = code === "duplicate-key";
    const mended = { pointer, isFatal: false, isAmbiguous };
    if (isAmbiguous) return { ...mended, message, isFatal: true };

    const annotation = ANNOTATION.exec(pointer);
    if (annotation) {
      current = withValueAt(current, annotation[0], undefined);
      return { ...mended, message: `Left out ${annotation[1]}: its number cannot be kept exact.` };
    }
    const value = getAtPointer(current, pointer);
    if (!BOUND.test(pointer) || typeof value !== "number") {
      return { ...mended, message, isFatal: true };
    }
    const bound = Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value));
    current = withValueAt(current, pointer, bound);
    return { ...mended, message: `Set the bound to ${bound}, the nearest that JSON keeps exact.` };
  });
  return { document: current, faults: settled };
}
