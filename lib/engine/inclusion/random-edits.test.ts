import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../validate/testing/random.ts";
import { checkInclusion } from "./inclusion.ts";
import { editSchema } from "./testing/edits.ts";
import { FAMILIES } from "./testing/families.ts";
import { oracleFor } from "./testing/oracle.ts";

/** The independent validator takes exponential time on a deep value of a recursive schema. */
const LONGEST_FOR_ORACLE = 300;

const choices = fc.array(fc.noBias(fc.nat(9_999)), { minLength: 12, maxLength: 12 });

test.each(Object.entries(FAMILIES))(
  "verdicts on random edits agree with an independent validator over a whole universe: %s",
  async (name, { schema, universe }) => {
    const counts = { included: 0, "not-included": 0, unknown: 0, unchecked: 0 };

    const agrees = async (before, donor, numbers, times) => {
      let next = 0;
      const choose = (count) => numbers[next++ % numbers.length] % count;
      let after = editSchema(before, donor, choose);
      if (times > 1) after = editSchema(after, donor, choose);
      const versions = [
        { schema: before, accepts: await oracleFor(before) },
        { schema: after, accepts: await oracleFor(after) },
      ];
      for (const [a, b] of [versions, versions.toReversed()]) {
        const result = checkInclusion(a.schema, b.schema);
        counts[result.verdict]++;
        const breaks = (value) => a.accepts(value) && !b.accepts(value);
        const pair = JSON.stringify([a.schema, b.schema, result]);
        if (result.verdict === "included") expect(universe.find(breaks), pair).toBeUndefined();
        if (result.verdict !== "not-included") continue;
        if (JSON.stringify(result.witness).length > LONGEST_FOR_ORACLE) counts.unchecked++;
        else expect(breaks(result.witness), pair).toBe(true);
      }
    };
    const property = fc.asyncProperty(schema, schema, choices, fc.nat(2), agrees);
    await fc.assert(property, { ...seeded(100), endOnFailure: true });

    const total = counts.included + counts["not-included"] + counts.unknown;
    if (process.env.TOOLCHARTER_TEST_RUNS) console.log(name, counts);
    expect(counts.unknown + counts.unchecked).toBeLessThanOrEqual(total / 100);
    expect(Math.min(counts.included, counts["not-included"])).toBeGreaterThan(total / 20);
  },
  3_600_000,
);
