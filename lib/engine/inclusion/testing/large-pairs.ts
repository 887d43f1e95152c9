import type { Schema, SchemaObject } from "../../schema/types.ts";
import {
  CLOSED,
  chain,
  fields,
  flags,
  grammar,
  has,
  object,
  SEALED,
  tagged,
  text,
  times,
} from "./builders.ts";

/** `a` accepts strictly less than `b`, or the same. */
interface LargePair {
  name: string;
  relation: "narrower" | "equal";
  a: Schema;
  b: Schema;
}

/** The same schema with a limit of 10 and of 20. */
function widened(name: string, make: (limit: number) => Schema): LargePair {
  return { name, relation: "narrower", a: make(10), b: make(20) };
}

function equal(name: string, a: Schema, b: Schema): LargePair {
  return { name, relation: "equal", a, b };
}

const rule = (index: number, limit: number): SchemaObject => ({
  if: { properties: { [`f${index}`]: { minimum: limit } }, required: [`f${index}`] },
  then: { required: [`g${index}`] },
});

export const LARGE_PAIRS: LargePair[] = [
  widened("one of 5,000 fields", (limit) =>
    object(
      fields(5000, (i) => text(i === 4000 ? limit : 5)),
      CLOSED,
    ),
  ),
  widened("each of 2,000 required fields", (limit) =>
    object(
      fields(2000, (i) => text(limit + i)),
      { required: times(2000, (i) => `f${i}`), ...CLOSED },
    ),
  ),
  widened("an enum of 20,000", (limit) => ({ enum: times(20_000 + limit, (i) => `v${i}`) })),
  widened("an enum of 500 objects", (limit) => ({
    enum: times(500 + limit, (i) => ({ id: i, on: true })),
  })),
  widened("2,000 constants as branches", (limit) => ({
    oneOf: times(2000 + limit, (i) => ({ const: i })),
  })),
  widened("one of 500 tagged branches", (limit) => ({
    oneOf: times(500, (i) => tagged(i, text(i === 400 ? limit : 5), CLOSED)),
  })),
  widened("each of 300 tagged branches", (limit) => ({
    oneOf: times(300, (i) => tagged(i, text(limit), CLOSED)),
  })),
  widened("each of 100 open tagged branches", (limit) => ({
    oneOf: times(100, (i) => tagged(i, text(limit))),
  })),
  widened("each of 100 untagged branches", (limit) => ({
    anyOf: times(100, (i) => object({ [`f${i}`]: text(limit) }, has(i))),
  })),
  widened("each of 60 sealed branches", (limit) => ({
    oneOf: times(60, (i) => tagged(i, text(limit))),
    ...SEALED,
  })),
  widened("30 sealed branches that may combine", (limit) => ({
    anyOf: times(30, (i) => object({ [`f${i}`]: text(limit) }, has(i))),
    ...SEALED,
  })),
  widened("200 conditions", (limit) =>
    object(
      fields(200, () => ({ type: "integer" })),
      { allOf: times(200, (i) => rule(i, limit)) },
    ),
  ),
  widened("40 sealed conditions", (limit) =>
    object(flags(40), {
      allOf: times(40, (i) => ({
        if: { properties: { [`f${i}`]: { const: true } }, ...has(i) },
        then: { properties: { [`g${i}`]: text(limit) } },
      })),
      ...SEALED,
    }),
  ),
  widened("40 sealed dependencies", (limit) =>
    object(flags(40), {
      dependentSchemas: fields(40, (i) => ({ properties: { [`g${i}`]: text(limit) } })),
      ...SEALED,
    }),
  ),
  widened("40 independent choices", (limit) =>
    object(
      {},
      {
        allOf: times(40, (i) => ({
          anyOf: [object({ [`f${i}`]: text(limit) }, has(i)), { required: [`g${i}`] }],
        })),
      },
    ),
  ),
  widened("30 key patterns", (limit) => ({
    type: "object",
    patternProperties: fields(30, () => text(limit), "^x_"),
    ...CLOSED,
  })),
  widened("15 unanchored key patterns", (limit) => ({
    type: "object",
    patternProperties: fields(15, () => text(limit)),
  })),
  widened("a tuple of 200", (limit) => ({
    type: "array",
    prefixItems: times(200, () => text(limit)),
    items: false,
  })),
  widened("a unique tuple of 30", (limit) => ({
    type: "array",
    prefixItems: times(30, (i) => text(limit + i)),
    uniqueItems: true,
  })),
  widened("12 things to contain", (limit) => ({
    type: "array",
    allOf: times(12, (i) => ({ contains: tagged(i, text(limit)) })),
  })),
  widened("a grammar of 60 kinds", (limit) => grammar(60, limit)),
  widened("a field 100 levels down", (limit) => chain(100, limit, (next) => object({ next }))),
  widened("definitions that double 40 times", (limit) =>
    chain(40, limit, (next) => object({ left: next, right: next })),
  ),
  widened("unions nested 25 deep", (limit) =>
    chain(25, limit, (next) => ({ oneOf: [tagged(0, next), tagged(1, next), { type: "null" }] })),
  ),
  widened("200 ranges", (limit) => ({
    type: "number",
    anyOf: times(200, (i) => ({ minimum: 100 * i, maximum: 100 * i + limit })),
  })),
  widened("20 prefixes", (limit) => ({
    type: "string",
    oneOf: times(20, (i) => ({ pattern: `^p${i}_[a-z]{1,${limit}}$` })),
  })),
  equal(
    "100 branches as conditions",
    { oneOf: times(100, (i) => tagged(i, text(5))) },
    object(
      { kind: { enum: times(100, (i) => `k${i}`) } },
      {
        required: ["kind"],
        allOf: times(100, (i) => ({
          if: { properties: { kind: { const: `k${i}` } } },
          then: { properties: { [`f${i}`]: text(5) }, ...has(i) },
        })),
      },
    ),
  ),
  equal(
    "60 branches closed two ways",
    { oneOf: times(60, (i) => tagged(i, text(5), CLOSED)) },
    { oneOf: times(60, (i) => tagged(i, text(5))), ...SEALED },
  ),
  equal(
    "exactly one of 25 fields",
    object(flags(25), { oneOf: times(25, has), ...CLOSED }),
    object(flags(25), { minProperties: 1, maxProperties: 1, ...CLOSED }),
  ),
  equal(
    "a chain of 200 dependencies",
    object(
      {},
      {
        ...has(0),
        dependentRequired: Object.fromEntries(times(200, (i) => [`f${i}`, [`f${i + 1}`]])),
      },
    ),
    object({}, { required: times(201, (i) => `f${i}`) }),
  ),
  equal("all 128 settings of seven flags", object(flags(7), { minProperties: 7, ...CLOSED }), {
    enum: times(128, (bits) => fields(7, (i) => Boolean((bits >> i) & 1))),
  }),
  equal(
    "250 words as a pattern",
    { enum: times(250, (i) => `w${i}`) },
    { type: "string", pattern: `^(?:${times(250, (i) => `w${i}`).join("|")})$` },
  ),
  equal(
    "5,000 integers listed",
    { enum: times(5000, (i) => i) },
    { type: "integer", minimum: 0, maximum: 4999 },
  ),
];
