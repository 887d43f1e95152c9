import { expect, test } from "vitest";
import { runExamples } from "../validate/examples.ts";
import { checkContract } from "./check.ts";

const tool = {
  name: "get_order",
  inputSchema: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
};

test("any MCP tool is a contract, whatever else it holds", () => {
  expect(
    checkContract({ ...tool, icons: [], vendor: 1, outputSchema: true, annotations: { other: 1 } }),
  ).toEqual([]);
});

test.each([
  [{ name: undefined }, "/name", "name is required"],
  [{ inputSchema: { type: "array" } }, "/inputSchema/type", 'must be "object"'],
  [
    { outputSchema: { items: { $ref: "#/nowhere" } } },
    "/outputSchema/items/$ref",
    "points to no schema",
  ],
  [{ policy: { scope: ["a"] } }, "/policy/scope", "did you mean policy.scopes?"],
  [
    { policy: { confirmWhen: { minimum: "5" } } },
    "/policy/confirmWhen/minimum",
    "must be a number",
  ],
  [
    { examples: [{ name: "a", arguments: {}, failsAt: "id" }] },
    "/examples/0/failsAt",
    "must be a JSON Pointer",
  ],
  [{ deprecated: { sunset: "2027-02-30" } }, "/deprecated/sunset", "calendar date"],
  [{ description: "x".repeat(3_000_000) }, "", "larger than the limit"],
])("one mistake gives one problem: case %#", (change, pointer, words) => {
  expect(checkContract({ ...tool, ...change })).toMatchObject([
    { pointer, message: expect.stringContaining(words) },
  ]);
});

test("a mistake inside a shared type is reported where the type is used", () => {
  const contract = { ...tool, outputSchema: { $ref: "shared#/$defs/Money" } };
  expect(checkContract(contract, { shared: { Money: { type: "float" } } })).toMatchObject([
    {
      pointer: "/outputSchema/$ref",
      message: expect.stringContaining("In the shared type Money, at /type"),
    },
  ]);
});

test("an example passes only by doing what it says", () => {
  const examples = [
    { name: "good", arguments: { id: "a" }, result: 1 },
    { name: "fails as expected", arguments: {}, failsAt: "/id" },
    { name: "bad result, expected", arguments: { id: "a" }, result: "one", failsAt: "" },
    { name: "bad call", arguments: { id: 1 } },
    { name: "should fail", arguments: { id: "a" }, failsAt: "/id" },
    { name: "fails elsewhere", arguments: {}, failsAt: "/other" },
  ];
  const outcomes = runExamples({ ...tool, outputSchema: { type: "number" }, examples });
  expect(outcomes.map(({ passed, message }) => passed || message)).toEqual([
    true,
    true,
    true,
    "id must be a string, not 1; put it in quotes.",
    "The call should fail at /id, but it is valid.",
    "The call should fail at /other, but it fails at /id. id is required. It must be a string.",
  ]);
});
