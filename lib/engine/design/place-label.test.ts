import { expect, it } from "vitest";
import { fieldLabelOf } from "./place-label.ts";

it.each([
  ["/inputSchema/properties/limit/maximum", "limit"],
  ["/inputSchema/oneOf/1/properties/items/items/properties/properties", "items[].properties"],
  ["/outputSchema/properties/total", "result total"],
  ["/inputSchema/properties", undefined],
  ["/policy/scopes", undefined],
])("labels %s as %s", (pointer, label) => {
  expect(fieldLabelOf(pointer)).toBe(label);
});
