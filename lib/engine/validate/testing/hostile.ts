import type { JsonValue } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/types.ts";

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

const keyed = (length: number, make: (index: number) => JsonValue): SchemaObject =>
  Object.fromEntries(times(length, (index) => [`key${index}`, make(index)]));

function nested(depth: number, wrap: (inner: JsonValue) => JsonValue, core: JsonValue): JsonValue {
  return times(depth, () => wrap).reduce((inner, each) => each(inner), core);
}

/** Each definition refers twice to the next, so the last is reached by 2 ^ `depth` paths. */
function fanOut(
  depth: number,
  join: (reference: SchemaObject) => SchemaObject,
  last: Schema,
): SchemaObject {
  const levels = times(depth, (index) => [`d${index}`, join({ $ref: `#/$defs/d${index + 1}` })]);
  return { $ref: "#/$defs/d0", $defs: { ...Object.fromEntries(levels), [`d${depth}`]: last } };
}

const ROOT = { $ref: "#" };

/** `outcome` is "valid", the first violation's code, or "SchemaError". */
type Case = { schema: SchemaObject; value: unknown; outcome: string };

/** Schemas and payloads that take stock validators minutes, gigabytes or their whole stack. */
export const HOSTILE: Record<string, () => Case> = {
  "a backtracking pattern": () => ({
    schema: { pattern: "^(a+)+$" },
    value: `${"a".repeat(50_000)}!`,
    outcome: "pattern",
  }),
  "a backtracking pattern on keys": () => ({
    schema: { patternProperties: { "^(a|aa)+$": true }, additionalProperties: false },
    value: { [`${"a".repeat(5_000)}!`]: 1 },
    outcome: "unknown-field",
  }),
  "a backtracking pattern with a backreference": () => ({
    schema: { pattern: "^(a*)*\\1b$" },
    value: "a".repeat(100),
    outcome: "cannot-validate",
  }),
  "a quadratic pattern on a long string": () => ({
    schema: { pattern: "\\s+$" },
    value: `${" ".repeat(300_000)}x`,
    outcome: "pattern",
  }),
  "a pattern on a string of a megabyte": () => ({
    schema: { pattern: "^[A-Za-z0-9+/]*={0,2}$" },
    value: "QUJD".repeat(250_000),
    outcome: "valid",
  }),
  "a pattern with a million situations": () => ({
    schema: { pattern: "^(a|b|ab)*a[ab]{20}c$" },
    value: times(50_000, (index) => index.toString(2))
      .join("")
      .replaceAll("0", "a")
      .replaceAll("1", "b"),
    outcome: "cannot-validate",
  }),
  "counted repetitions inside each other": () => ({
    schema: { pattern: "^((a{1,99}){1,99}){1,99}$" },
    value: `${"a".repeat(60)}!`,
    outcome: "cannot-validate",
  }),
  "hundreds of backtracking patterns": () => ({
    schema: { properties: keyed(300, (index) => ({ pattern: `^(a+)+${index}$` })) },
    value: keyed(300, (index) => `aaa${index}`),
    outcome: "valid",
  }),
  "formats on a long string": () => ({
    schema: {
      anyOf: [
        "uri",
        "email",
        "hostname",
        "uri-template",
        "duration",
        "json-pointer",
        "ipv6",
        "regex",
      ].map((format) => ({ format })),
    },
    value: `${"a.".repeat(200_000)} \\`,
    outcome: "no-match",
  }),
  "an allOf fan-out": () => ({
    schema: fanOut(17, (next) => ({ allOf: [next, next] }), { type: "string" }),
    value: 1,
    outcome: "type",
  }),
  "an anyOf fan-out": () => ({
    schema: fanOut(17, (next) => ({ anyOf: [next, next] }), { minimum: 5 }),
    value: 1,
    outcome: "no-match",
  }),
  "a oneOf fan-out on an object": () => ({
    schema: fanOut(17, (next) => ({ oneOf: [next, next] }), { required: ["a"] }),
    value: {},
    outcome: "required",
  }),
  "a conditional fan-out": () => ({
    schema: fanOut(11, (next) => ({ if: next, then: next, else: next }), { required: ["a"] }),
    value: {},
    outcome: "required",
  }),
  "a fan-out past the limit": () => ({
    schema: fanOut(40, (next) => ({ allOf: [next, next] }), true),
    value: 1,
    outcome: "SchemaError",
  }),
  "a fan-out through properties": () => ({
    schema: fanOut(60, (next) => ({ type: "object", properties: { a: next, b: next } }), {
      type: "string",
    }),
    value: nested(60, (a) => ({ a }), 1),
    outcome: "type",
  }),
  "a union that doubles at each level of the payload": () => ({
    schema: { type: "array", anyOf: [0, 1].map((minItems) => ({ items: ROOT, minItems })) },
    value: nested(200, (inner) => [inner, []], 1),
    outcome: "type",
  }),
  "a cycle that consumes nothing": () => ({
    schema: { anyOf: [ROOT] },
    value: 1,
    outcome: "SchemaError",
  }),
  "a deep schema": () => ({
    schema: nested(5_000, (items) => ({ items }), true) as SchemaObject,
    value: [],
    outcome: "SchemaError",
  }),
  "a long chain of references": () => ({
    schema: fanOut(5_000, (next) => ({ properties: { a: next } }), true),
    value: { a: {} },
    outcome: "valid",
  }),
  "a deep payload": () => ({
    schema: { items: ROOT },
    value: nested(100_000, (inner) => [inner], 1),
    outcome: "cannot-validate",
  }),
  "unique objects": () => ({
    schema: { uniqueItems: true },
    value: times(100_000, (id) => ({ id })),
    outcome: "valid",
  }),
  "a long enum and many items": () => ({
    schema: { items: { enum: times(50_000, (index) => `value${index}`) } },
    value: times(100_000, (index) => `value${index}`),
    outcome: "enum",
  }),
  "many unknown keys": () => ({
    schema: {
      properties: Object.fromEntries(times(5_000, (index) => [`field${index}`, true])),
      additionalProperties: false,
    },
    value: keyed(100_000, () => 1),
    outcome: "unknown-field",
  }),
  "many closed branches and many keys": () => ({
    schema: {
      anyOf: times(190, (index) => ({
        properties: { [`field${index}`]: true },
        additionalProperties: false,
      })),
    },
    value: keyed(100_000, () => 1),
    outcome: "cannot-validate",
  }),
  "many branches and many items": () => ({
    schema: { items: { anyOf: times(190, (index) => ({ minimum: 190 - index })) } },
    value: times(500_000, () => 1),
    outcome: "cannot-validate",
  }),
  "thousands of tagged branches": () => ({
    schema: {
      oneOf: times(5_000, (index) => ({
        properties: { kind: { const: `kind${index}` }, [`field${index}`]: true },
        required: ["kind"],
      })),
      unevaluatedProperties: false,
    },
    value: { kind: "kind7", field8: 1 },
    outcome: "other-branch",
  }),
  "half a million wrong items": () => ({
    schema: { items: { type: "string" } },
    value: times(500_000, () => 1),
    outcome: "type",
  }),
};
