import { describe, expect, test } from "vitest";
import { createNode } from "../schema/core.ts";
import { lowerSchema } from "../schema/lower.ts";
import { findOverlap, findValue, NodeSearch } from "./find.ts";
import { samplePattern } from "./sample.ts";
import { fields, grammar, object, tagged, text } from "./testing/builders.ts";

test("findValue passes each matching schema and fails each failing one", () => {
  const matching = [{ type: "integer" }, { minimum: 2, maximum: 5 }];
  const failing = [{ multipleOf: 2 }, { const: 3 }];
  expect(findValue({ matching, failing })).toEqual({ outcome: "found", value: 5 });
  expect(findValue({ matching, failing: [...failing, { const: 5 }] })).toEqual({ outcome: "none" });
});

describe("findOverlap", () => {
  const branches = (...schemas) => schemas.map((schema) => lowerSchema(schema));

  test("names two branches and a value that both accept", () => {
    const overlap = findOverlap(
      branches({ type: "string" }, { type: "integer" }, { type: "number" }),
    );
    expect(overlap).toEqual({ outcome: "found", value: 1, first: 1, second: 2 });
  });

  test("proves tagged branches apart", () => {
    expect(findOverlap(branches(tagged(0, true), tagged(1, true)))).toEqual({ outcome: "none" });
  });

  test("looks only within the surrounding rules", () => {
    const within = branches({ type: "object", maxProperties: 1 });
    const either = branches({ required: ["a"] }, { required: ["b"] });
    expect(findOverlap(either).outcome).toBe("found");
    expect(findOverlap(either, { within }).outcome).toBe("none");
  });
});

describe("NodeSearch", () => {
  test("cancels equal schemas without solving them, recursive ones too", () => {
    const [a, b] = [lowerSchema(grammar(20, 10)), lowerSchema(grammar(20, 10))];
    const search = new NodeSearch();
    search.find({ matching: [a] });
    search.find({ matching: [a], failing: [b] });
    expect(search.find({ matching: [a], failing: [b] }, 20)).toEqual({ outcome: "none" });
  });

  test("translates a node once, however many queries hold it", () => {
    const root = lowerSchema(object({ wide: object(fields(500, text)) }));
    const query = { matching: [root], failing: [createNode({ ...root, maxProperties: 0 })] };
    const search = new NodeSearch();
    const [first, second] = [1, 2].map(() => search.find(query) && search.stepsOfLastQuery);
    expect(second).toBeLessThan(first / 3);
  });

  test("answers rightly after queries that ran out of steps at any point", () => {
    const query = {
      matching: [lowerSchema(grammar(3, 20))],
      failing: [lowerSchema(grammar(3, 10))],
    };
    const search = new NodeSearch();
    const outcomes = Array.from(
      { length: 600 },
      (_, budget) => search.find(query, 7 * budget).outcome,
    );
    expect(new Set(outcomes)).toEqual(new Set(["unknown", "found"]));
  });
});

test.each([
  ["^[A-Z]{3}-\\d{4}$", "ABC-1234"],
  ["^https?://", "https://example.com/page"],
  ["a^", undefined],
  ["(", undefined],
])("samplePattern(%j) is %j", (pattern, sample) => {
  expect(samplePattern(pattern)).toBe(sample);
});
