import { appendPointer } from "../json/pointer.ts";
import { fragmentOf, sharedReferenceTo } from "../shared/references.ts";

interface ReferenceChoice {
  name: string;
  /** The value of a `$ref` that uses it. */
  reference: string;
  isShared: boolean;
}

/** The types that a schema can refer to: the shared ones, then those under its own `$defs`. */
export function referenceChoices(localNames: string[], sharedNames: string[]): ReferenceChoice[] {
  return [
    ...sharedNames.map((name) => ({ name, reference: sharedReferenceTo(name), isShared: true })),
    ...localNames.map((name) => ({
      name,
      reference: `#${fragmentOf(appendPointer("/$defs", name))}`,
      isShared: false,
    })),
  ];
}
