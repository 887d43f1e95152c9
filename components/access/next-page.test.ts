import { expect, test } from "vitest";
import { nextPageOf } from "./next-page";

const origin = "https://registry.example.com";

test("a path on this site is kept with its query", () => {
  expect(nextPageOf("/changes/3?tab=diff", origin)).toBe("/changes/3?tab=diff");
});

test.each([
  undefined,
  "https://example.org/",
  "//example.org",
  "/\\example.org",
  "/.//example.org",
  "/\t/example.org",
  "javascript:alert(1)",
  "http://",
])("%j leads to the overview", (requested) => {
  expect(nextPageOf(requested, origin)).toBe("/");
});
