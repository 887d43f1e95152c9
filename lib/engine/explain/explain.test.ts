import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compileSchema } from "../validate/compile.ts";
import { compileContract } from "../validate/contract.ts";
import { closed, explained, linesOf, object, text } from "./testing/lines.ts";

const example = (file) =>
  JSON.parse(readFileSync(new URL(`../../../examples/workspace/${file}`, import.meta.url), "utf8"));
const fieldError = (schema, value, options = {}) =>
  explained(object({ x: schema }, { required: ["x"] }), { x: value }, options).join("\n");

describe("one mistake in a transfer gives one violation", () => {
  const { checkArguments } = compileContract(example("bank/transfer_funds.json"), {
    shared: example("shared.json"),
  });
  const call = {
    transfer_type: "internal",
    source_account: "CHK100200",
    destination_account: "SAV300400",
    amount: 250,
  };

  test.each([
    [
      { amount: 12500 },
      "/compliance_approval_code required: compliance_approval_code is required because amount is greater than 10000. Do not make this value up; if you were not given it, ask the user.",
    ],
    [
      { amount: "12500" },
      '/amount type: amount must be a number, not the string "12500"; send it without quotes.',
    ],
    [{ amount: 1.234 }, "/amount multiple-of: amount must be a multiple of 0.01, not 1.234."],
    [{ amount: 0 }, "/amount minimum: amount must be greater than 0 and at most 1000000, not 0."],
    [
      { amount: undefined, amout: 20000 },
      "/amout unknown-field: amout is not a known field; did you mean amount?",
    ],
    [
      { transfer_type: "wyre" },
      '/transfer_type enum: transfer_type must be "internal" or "wire", not "wyre"; did you mean "wire"?',
    ],
    [
      { transfer_type: undefined },
      '/transfer_type required: transfer_type is required. It must be "internal" or "wire".',
    ],
    [
      { iban: "DE89370400440532013000" },
      '/iban other-branch: iban is not allowed because transfer_type is "internal"; it applies only when transfer_type is "wire".',
    ],
    [
      { destination_account: undefined },
      '/destination_account required: destination_account is required because transfer_type is "internal". It must be a string that matches the pattern ^[A-Za-z0-9]{6,34}$.',
    ],
    [
      { destination_account: "x" },
      '/destination_account pattern: destination_account must match the pattern ^[A-Za-z0-9]{6,34}$, which "x" does not. A valid value looks like "CHK100200".',
    ],
  ])("%j", (change, line) => {
    expect(linesOf(checkArguments(JSON.parse(JSON.stringify({ ...call, ...change }))))).toEqual([
      line,
    ]);
  });
});

describe("values", () => {
  test.each([
    [
      { anyOf: [text, { type: "null" }] },
      3,
      "/x type: x must be a string or null, not 3; put it in quotes.",
    ],
    [
      { anyOf: [{ ...text, maxLength: 2 }, { type: "null" }] },
      "abc",
      "/x max-length: x must be at most 2 characters long, but it has 3.",
    ],
    [{ type: "integer" }, 1.5, "/x type: x must be an integer, not 1.5."],
    [
      { type: "boolean" },
      "true",
      '/x type: x must be a boolean, not the string "true"; send it without quotes.',
    ],
    [
      { type: "array", items: text },
      "a",
      '/x type: x must be an array of strings, not the string "a"; put even a single item in [ ].',
    ],
    [
      { type: "array", items: text },
      '["a"]',
      "/x json-string: x must be an array of strings, not a string; it is JSON text sent as a string, so send the array itself, without quotes around it.",
    ],
    [
      { enum: ["OPEN", "CLOSED", "ALL"] },
      "open",
      '/x enum: x must be one of "OPEN", "CLOSED" or "ALL", not "open"; did you mean "OPEN"?',
    ],
    [
      { oneOf: [{ const: "low" }, { const: "high" }] },
      "hihg",
      '/x enum: x must be "low" or "high", not "hihg"; did you mean "high"?',
    ],
    [{ enum: ["a"] }, "a\u200b", '/x enum: x must be "a", not "a\\u200b".'],
    [
      { anyOf: [{ const: "auto" }, { type: "integer" }] },
      "5",
      '/x no-match: x must be "auto" or an integer, not "5"; send it without quotes.',
    ],
    [
      { ...text, format: "date" },
      "31/01/2025",
      '/x format: x must be a calendar date written YYYY-MM-DD, not "31/01/2025". A valid value looks like "2025-01-31".',
    ],
    [
      { uniqueItems: true },
      [{ a: 1 }, 2, { a: 1 }],
      "/x unique-items: x must have no duplicate items, but x[2] repeats x[0].",
    ],
    [
      { contains: { const: "id" } },
      ["a"],
      '/x contains: x must have at least 1 item that is "id", but it has 0.',
    ],
    [
      { prefixItems: [true, true], items: false },
      [1, 2, 3, 4],
      "/x max-items: x must have at most 2 items, but it has 4.",
    ],
    [{ not: { enum: ["root", "admin"] } }, "root", '/x not: x must not be "root".'],
    [
      { propertyNames: { maxLength: 2 } },
      { abc: 1 },
      "/x/abc property-name: The name of x.abc must be a string that is at most 2 characters long.",
    ],
    [
      { items: object({ "a/b": text }) },
      [{}, { "a/b": [] }],
      '/x/1/a~1b type: x[1]["a/b"] must be a string, not an array.',
    ],
  ])("%j with %j", (schema, value, line) => {
    expect(fieldError(schema, value)).toBe(line);
  });

  test("the sample for a pattern of a date is a real date", () => {
    expect(fieldError({ pattern: "^\\d{4}-\\d{2}-\\d{2}$" }, "today")).toContain('"2025-01-31"');
  });

  test("a pattern with no example gets a sample that passes", () => {
    const schema = { type: "string", pattern: "^[A-Z]{2}-\\d{4}$" };
    const [, sample] = /looks like (".*")/.exec(fieldError(schema, "nope"));
    expect(compileSchema(schema)(JSON.parse(sample)).valid).toBe(true);
  });

  test.each([
    [{ const: "OK-1234" }, "OK-1235"],
    [{ const: "OK-1234" }, 7],
    [{ const: "OK-1234" }, undefined],
    [{ pattern: "^OK-\\d{4}$", examples: ["OK-1234"] }, "x"],
    [{ anyOf: [{ const: "OK-1234" }, { type: "integer" }] }, "OK-1235"],
    [{ type: "object", properties: { code: { const: "OK-1234" } }, required: ["code"] }, {}],
  ])("nothing offers a value that must not be invented: %j with %j", (schema, x) => {
    const result = compileSchema(object({ x: schema }, { required: ["x"] }), {
      neverInvent: ["/x"],
    })({ x });
    expect(result.valid).toBe(false);
    expect(JSON.stringify(result)).not.toMatch(/OK-1234|looks like|did you mean/);
  });
});

describe("fields", () => {
  test("a misspelt required key is one mistake, in an open object too", () => {
    expect(
      explained(object({ order_id: text }, { required: ["order_id"] }), { orderId: "a" }),
    ).toEqual([
      "/order_id required: order_id is required; orderId is not a known field, so did you mean order_id? It must be a string.",
    ]);
  });

  test("a key that is already there is not suggested", () => {
    expect(explained(closed({ name: text }), { name: "a", nme: "b" })).toEqual([
      "/nme unknown-field: nme is not a known field; leave it out. The only known field is name.",
    ]);
  });

  test("a key given one level too high is pointed to its place", () => {
    expect(explained(closed({ address: object({ city: text }) }), { city: "Oslo" })).toEqual([
      "/city unknown-field: city is not a known field; did you mean address.city, inside address?",
    ]);
  });

  test("arguments wrapped in one extra object are one mistake", () => {
    expect(
      explained(closed({ a: text, b: text }, ["a", "b"]), { params: { a: "1", b: "2" } }),
    ).toEqual([
      "/params unknown-field: params is not a known field; move a and b out of it, one level up.",
    ]);
  });

  test("separate mistakes are all reported", () => {
    const { violations } = compileSchema(closed({ a: text, b: text }, ["b"]))({ a: 1, zzz: 1 });
    expect(violations.map(({ pointer, expected }) => [pointer, expected])).toEqual([
      ["/zzz", ["a", "b"]],
      ["/b", "a string"],
      ["/a", "string"],
    ]);
  });
});
