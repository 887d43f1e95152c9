import type { SharedDefinitions } from "../contract/types.ts";
import { appendPointer } from "../json/pointer.ts";
import type { JsonObject, JsonValue } from "../json/value.ts";
import { fragmentOf, sharedReferenceTo } from "../shared/references.ts";
import { objectOr } from "./object-edits.ts";

interface ReferenceChoice {
  name: string;
  /** The value of a `$ref` that uses it. */
  reference: string;
  schema: JsonValue;
  isShared: boolean;
}

/** The types that a schema can refer to: the shared ones, then its own. */
export function referenceChoices(root: JsonObject, shared: SharedDefinitions): ReferenceChoice[] {
  return [
    ...Object.entries(shared).map(([name, schema]) => ({
      name,
      reference: sharedReferenceTo(name),
      schema,
      isShared: true,
    })),
    ...Object.entries(objectOr(root.$defs)).map(([name, schema]) => ({
      name,
      reference: `#${fragmentOf(appendPointer("/$defs", name))}`,
      schema,
      isShared: false,
    })),
  ];
}
