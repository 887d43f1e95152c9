import { lowerSchema } from "../../schema/lower.ts";
import type { Schema, SchemaObject } from "../../schema/types.ts";
import { NodeSearch } from "../find.ts";

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
export const fields = (
  count: number,
  make: (index: number) => Schema,
  prefix = "f",
): SchemaObject => Object.fromEntries(times(count, (index) => [`${prefix}${index}`, make(index)]));
export const text = (maxLength: number): SchemaObject => ({ type: "string", maxLength });
const ref = (name: string): SchemaObject => ({ $ref: `#/$defs/${name}` });
export const object = (properties: SchemaObject, rest: SchemaObject = {}): SchemaObject => ({
  type: "object",
  properties,
  ...rest,
});

export function tagged(index: number, value: Schema, rest: SchemaObject = {}): SchemaObject {
  const required = ["kind", `f${index}`];
  return object({ kind: { const: `k${index}` }, [`f${index}`]: value }, { required, ...rest });
}

export const CLOSED = { additionalProperties: false };
export const SEALED = { unevaluatedProperties: false };

export function grammar(kinds: number, limit: number): Schema {
  const node = (index: number): Schema =>
    object(
      {
        kind: { const: `k${index}` },
        left: ref("node"),
        right: ref(`f${(index + 1) % kinds}`),
        rest: { type: "array", items: ref("node") },
        label: text(index === kinds - 1 ? limit : 5),
      },
      { required: ["kind"], ...CLOSED },
    );
  const $defs = {
    node: { oneOf: times(kinds, (index) => ref(`f${index}`)) },
    ...fields(kinds, node),
  };
  return { ...ref("node"), $defs };
}

export function chain(length: number, limit: number, link: (next: Schema) => Schema): Schema {
  const $defs = fields(length + 1, (index) =>
    index < length ? link(ref(`f${index + 1}`)) : text(limit),
  );
  return { ...ref("f0"), $defs };
}

export const has = (index: number): SchemaObject => ({ required: [`f${index}`] });
export const flags = (count: number) => fields(count, () => ({ type: "boolean" }));

/** A pair whose proof takes about 50,000 steps for each of its fields. */
export function costlyWidening(count: number): [Schema, Schema] {
  const narrow = fields(count, (index) => ({ pattern: `^a{0,${1000 + index}}$` }));
  return [object(narrow), object(fields(count, () => ({ pattern: "^a*$" })))];
}

/** The steps that it takes to decide whether the first schema is within the second. */
export function stepsOf([a, b]: [Schema, Schema]): number {
  const search = new NodeSearch();
  search.find({ matching: [lowerSchema(a)], failing: [lowerSchema(b)] }, 1e9);
  return search.stepsOfLastQuery;
}
