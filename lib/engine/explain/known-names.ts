import type { CoreNode } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import { acceptsNothing, casesOf, fieldsOf } from "../schema/shape.ts";
import type { Applicable } from "./applicable.ts";

/** The names of the fields that may be given, among those declared. */
export function allowedNamesOf(fields: ReadonlyMap<string, CoreNode>): string[] {
  return [...fields].filter(([, field]) => !acceptsNothing(field)).map(([name]) => name);
}

/** The fields that a node declares in some case: always, in a branch or in a consequence. */
export const possibleNamesOf: (node: CoreNode) => ReadonlySet<string> = remembered((node) => {
  const names = new Set(allowedNamesOf(fieldsOf(node)));
  for (const ofCase of new Set(casesOf(node).map(possibleNamesOf))) {
    for (const name of ofCase) names.add(name);
  }
  return names;
});

/** While it is not known which branch was meant, the fields of all of them get the benefit of the doubt. */
export function isDeclaredByUnsettledUnion({ unions }: Applicable, key: string): boolean {
  return unions.some(
    ({ choice, branches }) =>
      choice.kind !== "meant" && branches.some((branch) => possibleNamesOf(branch).has(key)),
  );
}
