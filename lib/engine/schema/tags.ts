import type { JsonValue } from "../json/value.ts";
import type { CoreNode } from "./core.ts";

/** The field that tells a union's branches apart, and the values by which it selects each. */
export interface Tag {
  name: string;
  values: (readonly JsonValue[])[];
}

const MOST_NAMES_TRIED = 8;

/** What a bare `$ref` leads to. */
function bodyOf(branch: CoreNode): CoreNode {
  return (!branch.properties && branch.allOf?.[0]) || branch;
}

/**
 * A field that every object passing the union has, and whose value only one branch allows. It is
 * looked for only where it is written plainly, since this runs while nodes are still being made.
 */
export function tagOf(holder: CoreNode, branches: readonly CoreNode[]): Tag | undefined {
  const bodies = branches.map(bodyOf);
  const fixed = [...(bodies[0]?.properties ?? [])].filter(([, field]) => field.values);
  for (const [name] of fixed.slice(0, MOST_NAMES_TRIED)) {
    const isRequired =
      holder.required?.includes(name) || bodies.every(({ required }) => required?.includes(name));
    const values = bodies.map(({ properties }) => properties?.get(name)?.values);
    if (!isRequired || !values.every((list) => list !== undefined)) continue;
    const all = values.flat();
    if (all.every((value) => typeof value !== "object") && new Set(all).size === all.length)
      return { name, values };
  }
  return undefined;
}
