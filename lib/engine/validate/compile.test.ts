import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { fieldFault } from "../../testing/corpus.ts";
import { errorText, invalidResult } from "../explain/channels.ts";
import { importContracts } from "../import/import.ts";
import { parseWireJson } from "../json/wire.ts";
import { LIMITS } from "../schema/limits.ts";
import { Meter } from "../schema/meter.ts";
import { compilePattern } from "../schema/pattern.ts";
import { compileSchema } from "./compile.ts";
import { compileContract } from "./contract.ts";
import { interpretSchema } from "./interpret.ts";
import { seeded } from "./testing/random.ts";

describe.each([compileSchema, interpretSchema])("%o is right where stock Ajv is not", (build) => {
  test.each([
    [
      '{"properties":{"q":{}},"dependentSchemas":{"cursor":{"properties":{"limit":{}}}},"unevaluatedProperties":false}',
      '{"q":1}',
      true,
    ],
    [
      '{"allOf":[{"properties":{"a":{}}}],"if":{"required":["b"]},"then":{"properties":{"b":{}}},"unevaluatedProperties":false}',
      '{"a":1}',
      true,
    ],
    ['{"$async":true,"type":"string"}', "1", false],
    ['{"type":"string","nullable":true}', "null", false],
    ['{"dependencies":{"a":["b"]},"format":"date","formatMinimum":"2030-01-01"}', '{"a":1}', true],
    ['{"required":[""]}', "{}", false],
    ['{"required":["constructor"]}', "{}", false],
    ['{"properties":{"toString":{"type":"string"}}}', "{}", true],
    ['{"properties":{"__proto__":{"type":"string"}}}', '{"__proto__":1}', false],
    ['{"additionalProperties":false}', '{"__proto__":1}', false],
    ['{"const":{"valueOf":1}}', '{"valueOf":1}', true],
    ['{"items":{"contains":{"const":1}}}', "[[1],[]]", false],
    ['{"prefixItems":[{"type":"string"}],"contains":true}', "[]", false],
    ['{"type":"number"}', "1e400", false],
    ['{"maximum":5}', "1e400", false],
    ['{"pattern":"^[\\\\w-.]\\\\_$"}', '"-_"', true],
    ['{"pattern":"^.$"}', '"\\r"', false],
    ['{"maxLength":1}', '"😀"', true],
    [
      '{"$schema":"http://json-schema.org/draft-07/schema#","items":[{"type":"string"}]}',
      "[1]",
      false,
    ],
  ])("%s with %s", (schema, value, valid) => {
    expect(build(JSON.parse(schema))(JSON.parse(value)).valid).toBe(valid);
  });

  test("every amount in cents is a multiple of 0.01, and none with a tenth of a cent", () => {
    const validate = build({ multipleOf: 0.01 });
    const cents = Array.from({ length: 10_000 }, (_, count) => (count / 100).toFixed(2));
    expect(cents.filter((amount) => !validate(Number(amount)).valid)).toEqual([]);
    expect(cents.filter((amount) => validate(Number(`${amount}1`)).valid)).toEqual([]);
  });

  test("an integer that may have been rounded is refused by name, and its digits are not repeated", () => {
    const { violations } = build({ properties: { id: { type: "integer" } } })({ id: 2 ** 53 });
    expect(violations).toMatchObject([{ pointer: "/id", code: "inexact-number" }]);
    expect(JSON.stringify(violations)).not.toContain("9007199254740992");
    expect(build({ type: "number" })(1e300).valid).toBe(true);
    expect(build({ not: { type: "integer" } })(2 ** 53).valid).toBe(false);
  });

  test("a key whose value is undefined is not there", () => {
    expect(build({ additionalProperties: false })({ a: undefined }).valid).toBe(true);
  });
});

test.each([
  [{ type: "int" }, '"int" is not a JSON Schema type. Did you mean "integer"? (at /type)'],
  [{ $ref: "https://example.com/a.json" }, "never fetched"],
  [{ $ref: "shared#/$defs/Money" }, 'The shared type "Money" is not defined.'],
  [{ pattern: "(" }, "cannot be read"],
  [{ $schema: "https://example.com/dialect" }, "is not supported"],
  [null, "A schema must be an object, true or false"],
])("%j is refused with a SchemaError", (schema, reason) => {
  expect(() => compileSchema(schema)).toThrow(
    expect.objectContaining({ name: "SchemaError", message: expect.stringContaining(reason) }),
  );
});

test("schemas that share an $id keep their own rules, and cannot see each other", () => {
  const $id = "https://example.com/tool";
  const [text, number] = ["string", "number"].map((type) => compileSchema({ $id, type }));
  expect([text("a").valid, number("a").valid]).toEqual([true, false]);
  expect(() => compileSchema({ $ref: $id })).toThrow("never fetched");
});

test("editing a schema or a payload afterwards does not disturb a validator", () => {
  const schema = { properties: { a: { enum: [1] }, next: { $ref: "#" } } };
  const validate = compileSchema(schema);
  schema.properties.a.enum.push(2);
  const payload = { a: 1 };
  expect(validate(payload).valid).toBe(true);
  payload.a = 2;
  expect([validate(payload).valid, compileSchema(schema)(payload).valid]).toEqual([false, true]);
});

test("the metered matchers agree with the runtime's own", () => {
  const { pattern } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", ".", "[ab]", "\\w", "😀"),
      fc
        .tuple(fc.constantFrom("(", "(?:"), tie("pattern"))
        .map(([open, inner]) => `${open}${inner})`),
    ),
    term: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "^", "$", "\\b", "\\1"),
      {
        weight: 4,
        arbitrary: fc
          .tuple(tie("atom"), fc.constantFrom("", "*", "+", "?", "{1,2}", "*?"))
          .map((parts) => parts.join("")),
      },
      fc
        .tuple(fc.constantFrom("(?=", "(?!", "(?<=", "(?<!"), tie("pattern"))
        .map(([open, inner]) => `${open}${inner})`),
    ),
    pattern: fc
      .tuple(fc.array(tie("term"), { maxLength: 3 }), fc.constantFrom("", "", "|b"))
      .map(([terms, rest]) => terms.join("") + rest),
  }));
  const texts = ["", "a", "b", "ab", "ba", "aab", "abab", "a b", "bbaa", "aaaa", "😀", "a😀b"];
  fc.assert(
    fc.property(pattern, (body) => {
      // V8 misreads an emoji that follows a reference to a later group.
      const source = body.includes("\\1") ? `${body.replaceAll("😀", "é")}(b?)` : body;
      const compiled = compilePattern(source);
      // With so few steps left, native matching is never chosen.
      const metered = texts.map((text) => compiled.test(text, new Meter(LIMITS.steps / 2)));
      // Left to search, V8 also starts a match between the halves of an emoji.
      const native = new RegExp(`^[^]*?(?:${source})`, "u");
      expect(metered).toEqual(texts.map((text) => native.test(text)));
    }),
    seeded(400),
  );
});

describe("a valid payload of megabytes passes its patterns", () => {
  const row = z.object({ id: z.uuid(), at: z.iso.datetime(), by: z.email(), link: z.url() });
  const rowOf = (_, index) => ({
    id: "123e4567-e89b-42d3-a456-426614174000",
    at: new Date(index * 1e7).toISOString(),
    by: `user${index}@example.com`,
    link: `https://example.com/${index}`,
  });
  test.each([
    ["16 MB of base64", z.base64(), () => "QUJD".repeat(4_000_000)],
    ["a 16 MB data URL", z.url(), () => `data:,${"QUJD".repeat(4_000_000)}`],
    ["4 MB that must not be blank", z.string().regex(/.*\S.*/), () => "QUJD".repeat(1_000_000)],
    ["4 MB of rows", z.array(row), () => Array.from({ length: 28_000 }, rowOf)],
  ])("%s", (_, type, make) => {
    expect(compileSchema(z.toJSONSchema(type))(make()).violations).toEqual([]);
  });
});

describe("faults from the field", () => {
  const checksOf = (tool) => compileContract(importContracts(JSON.stringify(tool)).contracts[0]);

  test.each([
    "array-without-items",
    "draft07-declared",
    "openapi-nullable",
    "output-extra-keys",
    "property-key-characters",
    "object-without-properties",
    "parameter-renamed",
  ])("%s: the call passes", (id) => {
    const fault = fieldFault(id);
    expect(checksOf(fault.tool).checkArguments(fault.arguments)).toEqual({
      valid: true,
      violations: [],
    });
  });

  test.each([
    ["root-union", "", "barcode and locker cannot be given together"],
    ["root-conditional", "/permit", "permit is required because hazardous is true"],
    ["defs-lost-on-export", "/finish", '"matte" or "gloss"'],
    ["boolean-exclusive-minimum", "/kg", "kg must be greater than 0"],
    ["regex-python-group", "/lot", "must match the pattern"],
    ["regex-lookaround", "/folder", "must match the pattern"],
    ["stringified-object", "/size", "JSON text sent as a string, so send the object itself"],
    ["property-named-proto", "/constructor", "constructor is required"],
    ["required-not-declared", "/bed", "bed is required"],
    ["strict-mode-optional", "/milk", "leave the field out"],
  ])("%s: the call has one violation", (id, pointer, words) => {
    const fault = fieldFault(id);
    expect(checksOf(fault.tool).checkArguments(fault.arguments).violations).toMatchObject([
      { pointer, message: expect.stringContaining(words) },
    ]);
  });

  test.each(["draft07-declared", "nullable-enum"])("%s: the result passes", (id) => {
    const { tool, result } = fieldFault(id);
    expect(checksOf(tool).checkResult(result).valid).toBe(true);
  });

  test("unknown-format: it passes, and nothing is printed", () => {
    const warn = vi.spyOn(console, "warn");
    const fault = fieldFault("unknown-format");
    expect(compileContract(fault.tool).checkArguments(fault.arguments).valid).toBe(true);
    expect(warn).not.toHaveBeenCalled();
  });

  test("unresolved-output-ref: no result passes, and calls are still checked", () => {
    const { checkArguments, checkResult } = compileContract(
      fieldFault("unresolved-output-ref").tool,
    );
    expect(checkResult({}).violations).toMatchObject([{ code: "cannot-validate" }]);
    expect(checkArguments({ id: "a" }).valid).toBe(true);
  });

  test("big-integer: it is refused with its own digits", () => {
    const { tool, argumentsText } = fieldFault("big-integer");
    const { value, faults } = parseWireJson(argumentsText);
    expect(compileContract(tool).checkArguments(value, faults).violations).toMatchObject([
      {
        pointer: "/ticket",
        code: "inexact-number",
        message: expect.stringContaining("9007199254740993"),
      },
    ]);
  });

  test("output-extra-keys: the result is the server's fault", () => {
    const { tool, result } = fieldFault("output-extra-keys");
    const text = errorText(invalidResult(tool.name, checksOf(tool).checkResult(result).violations));
    expect(text).toMatch(/battery is not a known field.*server's fault/s);
    expect(text).not.toMatch(/leave it out/);
  });

  test("parameter-renamed: the old call names the new key", () => {
    const fault = fieldFault("parameter-renamed");
    expect(checksOf(fault.after).checkArguments(fault.arguments).violations).toMatchObject([
      { pointer: "/crate_id", suggestion: "crate_id" },
    ]);
  });
});
