import { expect, test } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { generateExamples } from "./examples.ts";
import { checkInclusion } from "./inclusion.ts";
import { chain, costlyWidening, fields, object, stepsOf, times } from "./testing/builders.ts";

const INCLUDED = { verdict: "included" };
const unknownFor = (reason) => ({ verdict: "unknown", reason: expect.stringContaining(reason) });

function expectWitness(a, b) {
  const { witness, reason } = checkInclusion(a, b);
  expect(reason).toBeUndefined();
  expect([a, b].map((schema) => interpretSchema(schema)(witness).valid)).toEqual([true, false]);
}

describeLimit("Proofs / One `checkInclusion`", () => {
  test("a proof of just under 2,000,000 steps is made, and one of just over is not", () => {
    const [within, past] = [costlyWidening(38), costlyWidening(41)];
    expect(stepsOf(within)).toBeGreaterThan(1_850_000);
    expect(checkInclusion(...within)).toEqual(INCLUDED);
    expect(checkInclusion(...past)).toEqual(unknownFor("its budget of 2,000,000 steps"));
    expect(checkInclusion(...past, { budget: 2_150_000 })).toEqual(INCLUDED);
  });

  test("`budget` is exact, and gives the same answer every time", () => {
    const pair = costlyWidening(1);
    const steps = stepsOf(pair);
    const verdicts = [steps - 1, steps, steps - 1].map(
      (budget) => checkInclusion(...pair, { budget }).verdict,
    );
    expect(verdicts).toEqual(["unknown", "included", "unknown"]);
  });
});

describeLimit("Proofs / States of the patterns on one string", () => {
  test("12,000 are searched, and one more is not", () => {
    const withStates = (count) =>
      checkInclusion({ pattern: `^a{0,${count - 1}}$` }, { pattern: "^a*$" });
    expect(withStates(12_000)).toEqual(INCLUDED);
    expect(withStates(12_001)).toEqual(unknownFor("too many states"));
  });
});

describeLimit("Proofs / A witness", () => {
  const threeTexts = (minLength) =>
    object(
      fields(3, () => ({ type: "string", minLength })),
      { required: ["f0", "f1", "f2"] },
    );
  const nested = (levels, limit) => chain(levels - 1, limit, (next) => object({ next }));
  const longerThan = (type, keyword) => (size) => [{ type }, { [keyword]: size - 1 }];

  test.each([
    [999_900, 1_000_000, "too large to write out", (length) => [threeTexts(length), false]],
    [200, 201, "more than 200 levels", (levels) => [nested(levels, 9), nested(levels, 5)]],
    [1_100_000, 1_100_001, "strings that would settle it", longerThan("string", "maxLength")],
    [200_000, 200_001, "arrays that would settle it", longerThan("array", "maxItems")],
    [20_000, 20_001, "objects that would settle it", longerThan("object", "maxProperties")],
  ])("is built at %d, and not at %d: %s", (within, past, reason, pairOf) => {
    expectWitness(...pairOf(within));
    expect(checkInclusion(...pairOf(past))).toEqual(unknownFor(reason));
  });
});

describeLimit("Proofs / Generated examples", () => {
  const kinds = (count) =>
    times(count, (index) => object({ kind: { const: index } }, { required: ["kind"] }));
  const kindsIn = (examples, read) =>
    [...new Set(examples.map(({ value }) => read(value)))].filter((kind) => kind !== undefined);

  test("a union has examples as the 400th subschema, and none as the 401st", () => {
    const kindsAt = (position) => {
      const others = fields(position - 2, () => ({ type: "string" }));
      const examples = generateExamples(object({ ...others, last: { oneOf: kinds(2) } }));
      return kindsIn(examples, ({ last }) => last?.kind);
    };
    expect([kindsAt(400), kindsAt(401)]).toEqual([[0, 1], []]);
  });

  test("40 branches each get an example, and the next does not", () => {
    const examples = generateExamples({ oneOf: kinds(41) });
    expect(kindsIn(examples, ({ kind }) => kind)).toEqual(times(40, (index) => index));
  });
});
