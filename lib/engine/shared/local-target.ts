import type { SchemaObject } from "../schema/types.ts";
import { pointerOfFragment } from "./references.ts";

/** The pointer that a schema's `$ref` names within its own document, if it names one. */
export function localTargetOf({ $ref }: SchemaObject): string | undefined {
  const isLocal = typeof $ref === "string" && ($ref === "#" || $ref.startsWith("#/"));
  return isLocal ? pointerOfFragment($ref.slice(1)) : undefined;
}
