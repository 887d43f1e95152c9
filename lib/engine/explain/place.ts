import { appendPointer } from "../json/pointer.ts";
import { appendPath } from "../text/field-path.ts";

/** Where a value stands in its payload. */
export interface Place {
  pointer: string;
  /** As a sentence writes it: `items[2].sku`. Empty at the root. */
  path: string;
}

export const ROOT: Place = { pointer: "", path: "" };

export function placeOf({ pointer, path }: Place, segment: string | number): Place {
  return { pointer: appendPointer(pointer, segment), path: appendPath(path, segment) };
}
