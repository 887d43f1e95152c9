import type { SharedDefinitions } from "../contract/types.ts";
import { appendPointer, isWithinPointer } from "../json/pointer.ts";
import { getOwn } from "../json/value.ts";
import { checkSchema } from "../schema/check.ts";
import type { SchemaProblem } from "../schema/error.ts";
import type { Schema } from "../schema/types.ts";
import { bundleSchema } from "./bundle.ts";
import { sharedReferenceTo } from "./references.ts";

/** Why one of the shared types cannot be used. Pointers are places in that type. */
export function checkSharedType(name: string, shared: SharedDefinitions): SchemaProblem[] {
  if (getOwn(shared, name) === null) return checkSchema(null as unknown as Schema);
  const ownPlace = appendPointer("", "$defs", name);
  return checkSchema(bundleSchema({ $ref: sharedReferenceTo(name) }, { shared })).map((problem) =>
    isWithinPointer(problem.pointer, ownPlace)
      ? { ...problem, pointer: problem.pointer.slice(ownPlace.length) }
      : { ...problem, pointer: "", message: `Through a type that it uses: ${problem.message}` },
  );
}
