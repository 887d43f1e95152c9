import { registerSchema, unregisterSchema, validate } from "@hyperjump/json-schema/draft-2020-12";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../schema/limits.ts";
import { lowerSchema } from "../schema/lower.ts";
import { ajvValidatorOf } from "./ajv.ts";
import { interpretNode } from "./interpret.ts";
import { randomClosedSchema, randomSchema, randomValue, seeded } from "./testing/random.ts";

const ADDRESS = "https://example.com/schema";

async function oracleFor(schema) {
  registerSchema(schema, ADDRESS, "https://json-schema.org/draft/2020-12/schema");
  try {
    return await validate(ADDRESS);
  } finally {
    unregisterSchema(ADDRESS);
  }
}

test.each([
  ["any schema", randomSchema],
  ["schemas closed with unevaluatedProperties and unevaluatedItems", randomClosedSchema],
])(
  "Ajv's code and the evaluator both agree with an independent validator on %s",
  async (_, schemas) => {
    const values = fc.sample(randomValue, { ...seeded(1), numRuns: 120 });
    const verdicts = { true: 0, false: 0 };

    const agrees = async (schema) => {
      const oracle = await oracleFor(schema);
      const root = lowerSchema(schema);
      const [generated, interpreted] = [
        ajvValidatorOf(root, () => ({ valid: false, violations: [] })),
        interpretNode(root),
      ];
      for (const value of values) {
        const expected = oracle(value).valid;
        const { valid, violations } = interpreted(value);
        verdicts[`${expected}`]++;
        const pointers = violations.map(({ pointer }) => pointer);
        const isExplained =
          new Set(pointers).size === pointers.length &&
          violations.every(
            ({ code, message }) => code !== "invalid" && message.length <= LIMITS.messageCharacters,
          );
        if (valid === expected && generated(value).valid === expected && isExplained) continue;
        throw new Error(
          JSON.stringify({ value, expected, generated: generated(value).valid, violations }),
        );
      }
    };
    await fc.assert(fc.asyncProperty(schemas, agrees), seeded(250));
    expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(3_000);
  },
  600_000,
);
