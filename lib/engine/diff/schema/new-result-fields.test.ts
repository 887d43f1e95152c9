import { expect, test } from "vitest";
import { closed, diffOutputs, object, text } from "../testing/tools.ts";
import { mayBreak } from "../types.ts";

test("a new field is no break where the old schema took it by another branch", () => {
  const labels = { type: "object", additionalProperties: text, minProperties: 1 };
  const before = object({ data: { oneOf: [closed({}), labels] } });
  const after = object({
    data: { oneOf: [closed({}), { ...labels, properties: { note: text } }] },
  });
  expect(mayBreak(diffOutputs(before, after).verdict)).toBe(false);
});

test("an old result is never made valid by a field that only the new schema has", () => {
  const before = closed({ id: text, size: false }, { minProperties: 2 });
  const after = closed({ count: { type: "integer" } });
  const removals = diffOutputs(before, after).changes.filter(({ id }) => id.endsWith("removed"));
  expect(removals.map(({ severity }) => severity)).toEqual(["safe", "safe"]);
});
