import { describe, expect, test } from "vitest";
import { createNode } from "../schema/core.ts";
import { lowerSchema } from "../schema/lower.ts";
import { findValue, NodeSearch } from "./find.ts";
import { fields, grammar, object, tagged, text } from "./testing/builders.ts";

test("findValue passes each matching schema and fails each failing one", () => {
  const matching = [{ type: "integer" }, { minimum: 2, maximum: 5 }];
  const failing = [{ multipleOf: 2 }, { const: 3 }];
  expect(findValue({ matching, failing })).toEqual({ outcome: "found", value: 5 });
  expect(findValue({ matching, failing: [...failing, { const: 5 }] })).toEqual({ outcome: "none" });
});

test("findValue finds a payload that two branches accept, or proves that there is none", () => {
  const overlap = findValue({
    matching: [{ required: ["a"] }, { type: "object", required: ["b"] }],
  });
  expect(Object.keys(overlap.value).sort()).toEqual(["a", "b"]);
  expect(findValue({ matching: [tagged(0, true), tagged(1, true)] })).toEqual({ outcome: "none" });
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
