import { getAtPointer, withValueAt } from "../../json/pointer.ts";
import { omitKeys } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/types.ts";
import { walkSchema } from "../../schema/walk.ts";

/** Picks an index below a count. The caller decides how, so that a test can be seeded. */
export type Choose = (count: number) => number;

type Edit = (schema: SchemaObject, other: SchemaObject, choose: Choose) => Schema;

const pick = <Item>(items: readonly Item[], choose: Choose): Item | undefined =>
  items[choose(Math.max(1, items.length))];

const EDITS: Edit[] = [
  (schema, _, choose) => omitKeys(schema, [pick(Object.keys(schema), choose) ?? ""]),
  (schema, other, choose) => {
    const keyword = pick(Object.keys(other), choose);
    return keyword === undefined ? schema : { ...schema, [keyword]: other[keyword] ?? null };
  },
  (schema, _, choose) => {
    const bounds = Object.keys(schema).filter((key) => /^(min|max|exclusive)/.test(key));
    const key = pick(bounds, choose);
    if (key === undefined || typeof schema[key] !== "number") return schema;
    return { ...schema, [key]: Math.max(0, schema[key] + 2 * choose(2) - 1) };
  },
  (schema, _, choose) => {
    const key =
      pick(
        Object.keys(schema).filter((it) => Array.isArray(schema[it])),
        choose,
      ) ?? "";
    const list = schema[key];
    if (!Array.isArray(list) || list.length < 2) return schema;
    return { ...schema, [key]: list.toSpliced(choose(list.length), 1) };
  },
  ({ anyOf, oneOf, ...rest }) => ({
    ...rest,
    ...(anyOf && { oneOf: anyOf }),
    ...(oneOf && { anyOf: oneOf }),
  }),
  (_, other) => other,
  (schema, other) => ({ anyOf: [schema, other] }),
  // Spelt differently enough that only a proof, and no comparison of parts, shows them equal.
  (schema, other) => ({ oneOf: [{ allOf: [schema, other] }, { allOf: [schema, { not: other }] }] }),
];

/** Edits one subschema. What it adds comes from a subschema of `donor`. */
export function editSchema(
  schema: SchemaObject,
  donor: SchemaObject,
  choose: Choose,
): SchemaObject {
  const pointer = pick(pointersOf(schema), choose) as string;
  const plain = pointersOf(donor)
    .map((at) => omitKeys(getAtPointer(donor, at) as SchemaObject, ["$defs", "$schema"]))
    .filter((part) => !/"\$(ref|id)"/.test(JSON.stringify(part)));
  const { $defs, definitions, $schema, ...target } = getAtPointer(schema, pointer) as SchemaObject;
  const edited = (pick(EDITS, choose) as Edit)(target, pick(plain, choose) ?? {}, choose);
  const kept = Object.entries({ $schema, $defs, definitions }).filter(([, value]) => value);
  return withValueAt(schema, pointer, { ...(edited as SchemaObject), ...Object.fromEntries(kept) });
}

function pointersOf(schema: SchemaObject): string[] {
  const pointers: string[] = [];
  walkSchema(schema, (_, pointer) => {
    pointers.push(pointer);
  });
  return pointers;
}
