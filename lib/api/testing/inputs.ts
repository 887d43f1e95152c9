import fc from "fast-check";
import type { z } from "zod";

type Schema = z.core.JSONSchema.BaseSchema;

const ODD_STRINGS = [
  "",
  " ",
  "\0",
  "a\0b",
  "\ud800",
  "\u202e",
  "\r\n",
  "%",
  "_",
  "\\",
  "'; --",
  "a & !b:*",
  "__proto__",
  "constructor",
  "toString",
  "é😀",
  "a/b",
  "~0",
  "tool:",
  "tool:a",
  "type:",
  "x".repeat(5000),
  "0000-01-01T00:00:00Z",
  "9999-12-31T23:59:59-23:59",
  "0000-01-01",
];
const ODD_NUMBERS = [0, -1, 1.5, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 1e308];

const oddString = fc.oneof(
  fc.constantFrom(...ODD_STRINGS),
  fc.string({ unit: "binary", maxLength: 8 }),
);
const oddValue = fc.oneof(
  oddString,
  fc.constantFrom(...ODD_NUMBERS, null, true, [], {}, [null]),
  fc.jsonValue({ maxDepth: 2 }),
);

const KEYWORDS =
  "type properties required items $ref $defs enum const anyOf allOf not if then pattern format minimum maxLength additionalProperties description default".split(
    " ",
  );

/** Objects made of schema keywords, with values that mostly do not fit them. */
const { oddSchema } = fc.letrec((tie) => ({
  oddSchema: fc.dictionary(
    fc.constantFrom(...KEYWORDS, "__proto__"),
    fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("object", "string", "#", "shared#/$defs/Money", "(", ["a"]),
      oddValue,
      tie("oddSchema"),
    ),
    { maxKeys: 3 },
  ),
}));

const oddContract = fc.record(
  {
    name: fc.oneof(fc.constant("get_order"), oddString),
    description: oddString,
    inputSchema: fc.oneof(
      oddSchema,
      oddSchema.map((field) => ({ type: "object", properties: { field } })),
    ),
    outputSchema: oddSchema,
    examples: oddValue,
    policy: oddValue,
  },
  { requiredKeys: ["name", "inputSchema"] },
);

const oddDocument = fc.oneof(oddContract, oddSchema, oddValue);

function fitting(
  schema: Schema,
  name: string,
  known: Record<string, unknown[]>,
): fc.Arbitrary<unknown> {
  const within = (part: unknown, key = name) => inputsOf(part as Schema, known, key);
  if (Object.hasOwn(known, name) && schema.type !== "array")
    return fc.constantFrom(...(known[name] as unknown[]));
  if (name === "text") return oddDocument.map((document) => JSON.stringify(document));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map((branch) => within(branch)));
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([key, field]) => [
      key,
      within(field, key),
    ]);
    return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
  }
  switch (schema.type) {
    case "array":
      return fc.array(within(schema.items ?? {}), { maxLength: 3 });
    case "string":
      return fc.oneof(fc.constant("plain"), oddString);
    case "integer":
    case "number":
      return fc.integer({ min: 1, max: 4 });
    case "boolean":
      return fc.boolean();
    default:
      return oddDocument;
  }
}

/**
 * Inputs that mostly fit an operation's schema, so that they reach its use case. `known` holds, by
 * field name, values that exist in the registry.
 */
export function inputsOf(
  schema: Schema,
  known: Record<string, unknown[]>,
  name = "",
): fc.Arbitrary<unknown> {
  const usual = fitting(schema, name, known);
  return name === ""
    ? usual
    : fc.oneof({ weight: 6, arbitrary: usual }, { weight: 1, arbitrary: oddValue });
}
