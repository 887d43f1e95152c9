import { expect, test } from "vitest";
import { mergeJson } from "./merge.ts";

test.each([
  ["different keys", { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 1, b: 2 }, { a: 2, b: 2 }],
  ["a removal beside an edit", { a: 1, b: 1 }, { b: 1 }, { a: 1, b: 2 }, { b: 2 }],
  ["the same edit twice", { a: 1 }, { a: 2 }, { a: 2 }, { a: 2 }],
  [
    "two first properties",
    {},
    { properties: { a: {} } },
    { properties: { b: {} } },
    { properties: { a: {}, b: {} } },
  ],
  [
    "members of a set",
    { required: ["a", "b"] },
    { required: ["a", "b", "c"] },
    { required: ["b"] },
    { required: ["b", "c"] },
  ],
  [
    "errors by their code",
    { errors: [{ code: "a" }] },
    { errors: [{ code: "a", next: "Stop." }] },
    { errors: [{ code: "b" }, { code: "a" }] },
    { errors: [{ code: "a", next: "Stop." }, { code: "b" }] },
  ],
])("%s merge cleanly", (_, base, ours, theirs, value) => {
  expect(mergeJson(base, ours, theirs)).toEqual({ value, conflicts: [] });
});

test.each([
  ["one value", { a: { b: 1 } }, { a: { b: 2 } }, { a: { b: 3 } }, "/a/b"],
  ["an edit and a deletion", { a: 1 }, { a: 2 }, undefined, ""],
  ["two new things of one name", undefined, { a: 1 }, { b: 1 }, ""],
  ["an ordered list", { oneOf: [1] }, { oneOf: [1, 2] }, { oneOf: [3] }, "/oneOf"],
  ["two new enums", {}, { enum: [1] }, { enum: [2] }, "/enum"],
])("%s conflict, and our side is kept", (_, base, ours, theirs, pointer) => {
  expect(mergeJson(base, ours, theirs)).toEqual({ value: ours, conflicts: [pointer] });
});
