import type { JsonValue } from "../json/value.ts";
import { type CoreNode, createNode } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import {
  allowsType,
  fieldsOf,
  requiredOf,
  soleUnionOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";

/** The field whose value tells a union's branches apart. */
export interface Discriminator {
  name: string;
  /** The values that select each branch. A branch that does not fix the field is absent. */
  values: ReadonlyMap<CoreNode, readonly JsonValue[]>;
  /** Whether every branch that takes an object fixes the field. */
  isComplete: boolean;
  isRequired: boolean;
  /** Requires the field, with a value that selects some branch. */
  demand: CoreNode;
}

const MOST_NAMES_TRIED = 32;

/** The branches that take an object, with unions inside unions opened up. */
const objectFormsOf: (node: CoreNode) => readonly CoreNode[] = remembered((node) => {
  if (!allowsType(typesOf(node), "object")) return [];
  return [...new Set(soleUnionOf(node)?.flatMap(objectFormsOf) ?? [node])];
});

const fixedNamesOf = remembered((form: CoreNode): string[] =>
  [...fieldsOf(form)]
    .filter(([, field]) => valuesOf(field)?.length)
    .map(([name]) => name)
    .slice(0, MOST_NAMES_TRIED),
);

function selectingValues(branch: CoreNode, name: string): JsonValue[] | undefined {
  const lists = objectFormsOf(branch).map((form) => {
    const field = fieldsOf(form).get(name);
    return field && valuesOf(field);
  });
  return lists.includes(undefined) ? undefined : (lists as JsonValue[][]).flat();
}

export const discriminatorOf = remembered(
  (union: readonly CoreNode[]): Discriminator | undefined => {
    const branches = union.filter((branch) => objectFormsOf(branch).length > 0);
    const names = new Set(
      branches.slice(0, MOST_NAMES_TRIED).flatMap(objectFormsOf).flatMap(fixedNamesOf),
    );
    let best: { name: string; values: Map<CoreNode, JsonValue[]>; kinds: number } | undefined;
    for (const name of [...names].slice(0, MOST_NAMES_TRIED)) {
      const values = new Map<CoreNode, JsonValue[]>();
      for (const branch of branches) {
        const selecting = selectingValues(branch, name);
        if (selecting?.length) values.set(branch, selecting);
      }
      const kinds = new Set([...values.values()].map(([first]) => JSON.stringify(first))).size;
      if (kinds > (best?.kinds ?? 1)) best = { name, values, kinds };
    }
    if (best === undefined) return undefined;

    const { name, values } = best;
    const choices = createNode({ values: [...new Set([...values.values()].flat())] });
    return {
      name,
      values,
      isComplete: values.size === branches.length,
      isRequired: branches.flatMap(objectFormsOf).every((form) => requiredOf(form).has(name)),
      demand: createNode({ properties: new Map([[name, choices]]), required: [name] }),
    };
  },
);
