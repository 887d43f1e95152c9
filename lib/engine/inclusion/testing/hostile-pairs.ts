import type { Schema, SchemaObject } from "../../schema/types.ts";
import { CLOSED, chain, flags, grammar, has, object, text, times } from "./builders.ts";

const matching = (pattern: string, rest: SchemaObject = {}): Schema => ({
  type: "string",
  pattern,
  ...rest,
});
const SCRIPTS =
  "Latin Greek Cyrillic Arabic Hebrew Han Thai Tamil Khmer Lao Runic Ogham Coptic Hangul".split(
    " ",
  );

function pigeonholes(holes: number): Schema {
  const seat = (pigeon: number, hole: number): string => `p${pigeon}h${hole}`;
  const pigeons = times(holes + 1, (pigeon) => pigeon);
  const seated = pigeons.map((pigeon) => ({
    anyOf: times(holes, (hole) => ({ required: [seat(pigeon, hole)] })),
  }));
  const alone = times(holes, (hole) =>
    pigeons.flatMap((first) =>
      times(first, (second) => ({ not: { required: [seat(first, hole), seat(second, hole)] } })),
    ),
  );
  return { type: "object", allOf: [...seated, ...alone.flat()] };
}

/** Pairs that no budget is meant to settle. Each must end soon, and never with a wrong verdict. */
export const HOSTILE_PAIRS: { name: string; isIncluded: boolean; a: Schema; b: Schema }[] = [
  { name: "13 pigeons in 12 holes", isIncluded: true, a: pigeonholes(12), b: false },
  {
    name: "a pattern with a million states",
    isIncluded: true,
    a: matching("a[ab]{20}$"),
    b: matching("a[ab]{19,20}$"),
  },
  {
    name: "repeats of repeats",
    isIncluded: true,
    a: matching("^((a{1,100}b?){1,100}c?){1,100}$"),
    b: matching("^a[abc]*$", { maxLength: 9_000_000 }),
  },
  {
    name: "optional repeats",
    isIncluded: true,
    a: matching("^(?:a?b?){5000}$"),
    b: matching("^(?:a?b?){5001}$"),
  },
  {
    name: "20 lookaheads",
    isIncluded: true,
    a: matching(`^${times(20, (i) => `(?=.*x${i}y)`).join("")}`),
    b: matching("x19y"),
  },
  {
    name: "many Unicode properties",
    isIncluded: true,
    a: matching(`^[${SCRIPTS.map((name) => `\\p{sc=${name}}`).join("")}]{1,40}$`),
    b: matching(`^(?:${SCRIPTS.map((name) => `\\p{sc=${name}}|\\P{scx=${name}}`).join("|")}|.)+$`),
  },
  {
    name: "a witness that doubles 40 times",
    isIncluded: false,
    a: chain(40, 5, (next) => object({ left: next, right: next }, { required: ["left", "right"] })),
    b: false,
  },
  {
    name: "a witness of two billion characters",
    isIncluded: false,
    a: { type: "string" },
    b: text(2 ** 31),
  },
  {
    name: "a million characters by pattern",
    isIncluded: false,
    a: matching("^[0-9]+$"),
    b: text(1_000_000),
  },
  {
    name: "a million unique items",
    isIncluded: false,
    a: { type: "array", uniqueItems: true, items: object({ id: text(9) }, { required: ["id"] }) },
    b: { maxItems: 1_000_000 },
  },
  {
    name: "19,000 unique codes",
    isIncluded: false,
    a: { type: "array", uniqueItems: true, items: matching("^[a-z]-[0-9]-[a-z]-[0-9]$") },
    b: { maxItems: 19_000 },
  },
  {
    name: "a million keys",
    isIncluded: false,
    a: { type: "object" },
    b: { maxProperties: 1_000_000 },
  },
  {
    name: "a field 5,000 levels down",
    isIncluded: false,
    a: chain(5000, 20, (next) => object({ next })),
    b: chain(5000, 10, (next) => object({ next })),
  },
  {
    name: "25 things to count",
    isIncluded: true,
    a: {
      type: "array",
      allOf: times(25, (i) => ({ contains: has(i), minContains: 3, maxContains: 4 })),
    },
    b: { minItems: 3 },
  },
  {
    name: "1,000 overlapping branches",
    isIncluded: true,
    a: { type: "object", oneOf: times(1000, has) },
    b: { minProperties: 1 },
  },
  {
    name: "half of 40 fields",
    isIncluded: true,
    a: object(flags(40), { minProperties: 21, ...CLOSED }),
    b: { anyOf: times(20, (i) => ({ required: [`f${2 * i}`, `f${2 * i + 1}`] })) },
  },
  {
    name: "the smallest and largest numbers",
    isIncluded: false,
    a: {
      type: "number",
      allOf: times(200, (i) => ({ multipleOf: (i + 1) * 1e-300 })),
      minimum: 1e300,
    },
    b: { anyOf: times(200, (i) => ({ multipleOf: 1e290 * (i + 1) })) },
  },
  {
    name: "a grammar of 1,500 kinds",
    isIncluded: true,
    a: grammar(1500, 10),
    b: grammar(1500, 20),
  },
];
