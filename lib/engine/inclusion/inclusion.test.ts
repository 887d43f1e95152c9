import path from "node:path";
import { describe, expect, test } from "vitest";
import { readJsonLines, SCHEMA_PAIRS_FILE } from "../../testing/corpus.ts";
import { compileSchema } from "../validate/compile.ts";
import { checkInclusion } from "./inclusion.ts";
import { HOSTILE_PAIRS } from "./testing/hostile-pairs.ts";
import { LARGE_PAIRS } from "./testing/large-pairs.ts";

/** Model-labelled. `a` is "narrower" than `b`, "equal" to it, or "apart": neither holds the other. */
const HARD_PAIRS = readJsonLines(path.join(import.meta.dirname, "testing/hard-pairs.jsonl"));

function expectVerdict(a, b, isIncluded) {
  const result = checkInclusion(a, b);
  if (isIncluded) return expect(result).toEqual({ verdict: "included" });
  expect(result.reason ?? result.verdict).toBe("not-included");
  const witness = JSON.parse(JSON.stringify(result.witness));
  const accepts = (schema) => compileSchema(schema, { allowsUnsafeIntegers: true })(witness).valid;
  expect([accepts(a), accepts(b)]).toEqual([true, false]);
}

test.each(readJsonLines(SCHEMA_PAIRS_FILE))("decides the labelled pair $id", (pair) => {
  expectVerdict(pair.old, pair.new, pair.label === "compatible");
});

test.each(HARD_PAIRS)("decides $family in both directions: $name", ({ a, b, relation }) => {
  expectVerdict(a, b, relation !== "apart");
  expectVerdict(b, a, relation === "equal");
});

test.each(LARGE_PAIRS)("decides a large pair in both directions: $name", ({ a, b, relation }) => {
  expect(checkInclusion(a, b)).toEqual({ verdict: "included" });
  const reverse = checkInclusion(b, a);
  expect(reverse.reason ?? reverse.verdict).toBe(
    relation === "equal" ? "included" : "not-included",
  );
});

test.each(HOSTILE_PAIRS)("ends, and is never wrong, on $name", ({ a, b, isIncluded }) => {
  expect(checkInclusion(a, b).verdict).not.toBe(isIncluded ? "not-included" : "included");
});

describe("what is not proved is unknown", () => {
  const text = (rest) => ({ type: "string", ...rest });

  test.each([
    [text({ pattern: "^(\\w+)-\\1$" }), text({ pattern: "^(\\w*)-\\1$" }), "under the pattern"],
    [text({ pattern: "^(a|b)(-\\1|z)\\2$" }), text({ pattern: "^[abz-]+$" }), "under the pattern"],
    [text({ pattern: "^\\(a+\\)$" }), text({ format: "regex" }), "under the format regex"],
    [text(), text({ maxLength: 2 ** 31 }), "too long to build"],
    [{ type: "number", exclusiveMinimum: 1 }, { minimum: 1 + 2 ** -52 }, "too many digits"],
  ])("%j within %j", (a, b, reason) => {
    expect(checkInclusion(a, b)).toEqual({
      verdict: "unknown",
      reason: expect.stringContaining(reason),
    });
  });
});

test("a schema that the validator refuses throws the same error", () => {
  const remote = { $ref: "https://example.com/other.json" };
  expect(() => checkInclusion(remote, true)).toThrow(
    expect.objectContaining({ name: "SchemaError" }),
  );
});

test("shared types are resolved", () => {
  const shared = { $defs: { Count: { type: "integer", minimum: 0 } } };
  const count = { $ref: "shared#/$defs/Count" };
  expect(checkInclusion(count, { minimum: 0 }, { shared }).verdict).toBe("included");
  expect(checkInclusion(count, { minimum: 1 }, { shared }).witness).toBe(0);
});

describe("a witness", () => {
  const call = (properties, rest = {}) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    ...rest,
  });
  const limit = (maximum) => ({ type: "integer", maximum });

  test("sits just past the bound that moved", () => {
    const approvalAbove = (threshold) =>
      call(
        { amount: { type: "number", multipleOf: 0.01 } },
        {
          if: { properties: { amount: { exclusiveMinimum: threshold } } },
          then: { required: ["code"] },
        },
      );
    expect(checkInclusion(approvalAbove(10_000), approvalAbove(5_000)).witness).toEqual({
      amount: 5000.01,
    });
  });

  test("draws on hints, examples, defaults, descriptions, formats and names", () => {
    const fields = {
      account: { type: "string", examples: ["unused"] },
      sku: { type: "string", examples: ["TEA-01"] },
      sort: { enum: ["oldest", "newest"], default: "newest" },
      branch: { type: "string", description: 'Where to commit, e.g. "release".' },
      when: { type: "string", format: "date" },
      contact_email: { type: "string" },
      code: { type: "string", pattern: "^[A-Z]{3}-\\d{4}$" },
    };
    const [a, b] = [100, 50].map((maximum) => call({ ...fields, limit: limit(maximum) }));
    expect(checkInclusion(a, b, { hints: [{ account: "CHK100200", limit: 70 }] }).witness).toEqual({
      account: "CHK100200",
      sku: "TEA-01",
      sort: "newest",
      branch: "release",
      when: "2025-01-31",
      contact_email: "user@example.com",
      code: "ABC-1234",
      limit: 51,
    });
  });

  test("ignores an example that is not valid", () => {
    const a = { type: "string", maxLength: 3, examples: [7, "too long"] };
    expect(checkInclusion(a, false).witness).toBe("too");
  });

  test("takes only the beginning of a long example", () => {
    const a = { type: "string", examples: ["word ".repeat(1000)] };
    expect(checkInclusion(a, false).witness).toBe("word ".repeat(40));
  });

  test("shows the break that takes the shortest call", () => {
    const version = (maxLength, maximum) => ({
      type: "object",
      properties: { body: { type: "string", maxLength }, page: limit(maximum) },
    });
    expect(checkInclusion(version(9000, 9), version(5000, 5)).witness).toEqual({ page: 6 });
  });

  test("stays shallow where a deep one would do too", () => {
    const nested = (depth) => (depth === 0 ? true : call({ next: nested(depth - 1) }));
    const tree = (maximum) => ({
      type: "object",
      properties: {
        a: { allOf: [nested(8), { maxProperties: maximum }] },
        b: call({ c: nested(1), n: limit(maximum) }),
      },
      additionalProperties: { $ref: "#" },
    });
    expect(checkInclusion(tree(3), tree(2)).witness).toEqual({
      b: { c: { next: "example" }, n: 3 },
    });
  });

  test("shares nothing with the schemas' own values", () => {
    const a = { const: { tags: ["a"] } };
    const { witness } = checkInclusion(a, false);
    expect(witness).toEqual(a.const);
    expect(witness.tags).not.toBe(a.const.tags);
  });
});
