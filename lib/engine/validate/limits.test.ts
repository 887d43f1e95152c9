import { expect, test } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { checkContract } from "../contract/check.ts";
import { parseJson } from "../json/parse.ts";
import { parseWireJson } from "../json/wire.ts";
import { compileSchema } from "./compile.ts";
import { compileContract } from "./contract.ts";
import { interpretSchema } from "./interpret.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const keyed = (length, make) => Object.fromEntries(times(length, (at) => [`k${at}`, make(at)]));
const nested = (depth, wrap, core) => times(depth, () => 0).reduce((inner) => wrap(inner), core);
const definition = (name) => ({ $ref: `#/$defs/${name}` });

/** The first violation's code, or "valid", for each value. Both validators must say the same. */
function outcomes(schema, values, options = {}) {
  const [compiled, interpreted] = [compileSchema, interpretSchema].map((build) =>
    values.map(build(schema, options)).map(({ violations }) => violations[0]?.code ?? "valid"),
  );
  expect(interpreted).toEqual(compiled);
  return compiled;
}

function expectRefusal(schema, words, options = {}) {
  expect(() => compileSchema(schema, options)).toThrow(
    expect.objectContaining({ name: "SchemaError", message: expect.stringContaining(words) }),
  );
}

describeLimit("Validation / A schema with its shared types, or a contract", () => {
  const padded = (document, length) => {
    const bare = { ...document, description: "" };
    return { ...bare, description: "a".repeat(length - JSON.stringify(bare).length) };
  };

  test("characters are counted as compact JSON has them", () => {
    const schema = { enum: [null, true, [], { a: 1 }, ...times(1_000, (at) => at / 7)] };
    expect(outcomes(padded(schema, 2_000_000), [1 / 7, 0.5])).toEqual(["valid", "enum"]);
    expectRefusal(padded(schema, 2_000_001), "2,000,000 characters");
  });

  test("the shared types that it uses count too", () => {
    const schema = { $ref: "shared#/$defs/Big" };
    const around = JSON.stringify({ ...definition("Big"), $defs: { Big: 0 } }).length - 1;
    const withType = (length) => ({ shared: { Big: padded({ type: "null" }, length - around) } });
    expect(outcomes(schema, [null, 1], withType(2_000_000))).toEqual(["valid", "type"]);
    expectRefusal(schema, "2,000,000 characters", withType(2_000_001));
  });

  test("a schema may have 256 levels", () => {
    const lists = (levels) => nested(levels - 1, (items) => ({ items }), { type: "null" });
    const values = [null, 1].map((core) => nested(255, (item) => [item], core));
    expect(outcomes(lists(256), values)).toEqual(["valid", "type"]);
    expectRefusal(lists(257), "256 levels");
  });

  test("a contract counts as a whole", () => {
    const contract = { name: "a", inputSchema: { type: "object" } };
    const deep = (levels) => ({ ...contract, notes: nested(levels - 1, (item) => [item], 1) });
    expect([padded(contract, 2_000_000), deep(256)].flatMap((at) => checkContract(at))).toEqual([]);
    expect(
      [padded(contract, 2_000_001), deep(257)].flatMap((at) => checkContract(at)),
    ).toMatchObject([{ code: "too-large" }, { code: "too-large" }]);
  });
});

describeLimit("Validation / Subschemas, with `unevaluated*` rewritten", () => {
  test("a definition counts once, however many fields refer to it", () => {
    const withSubschemas = (count) => ({
      properties: keyed(count - 2, () => definition("T")),
      $defs: { T: { type: "null" } },
    });
    expect(outcomes(withSubschemas(50_000), [{ k49997: null }, { k49997: 1 }])).toEqual([
      "valid",
      "type",
    ]);
    expectRefusal(withSubschemas(50_001), "50,000 subschemas");
  });

  test("a name that a rewritten keyword must know counts as a tenth", () => {
    const closed = (count) => ({
      properties: keyed(count, () => ({})),
      unevaluatedProperties: false,
    });
    expect(interpretSchema(closed(45_450))({ k1: 1, other: 1 }).violations).toMatchObject([
      { pointer: "/other" },
    ]);
    expectRefusal(closed(45_460), "50,000 subschemas");
  });
});

describeLimit("Validation / References and combinators that apply to one value", () => {
  test("a chain may be 256 deep", () => {
    const chain = (depth) => ({
      ...definition("k0"),
      $defs: keyed(depth - 1, (at) =>
        at < depth - 2 ? definition(`k${at + 1}`) : { type: "null" },
      ),
    });
    expect(outcomes(chain(256), [null, 1])).toEqual(["valid", "type"]);
    expectRefusal(chain(257), "limit of 256");
  });

  test("it may expand to a million subschemas", () => {
    // The root, and 999 times a reference to 1,000 subschemas.
    const fanOut = (extra) => ({
      allOf: [...times(999, () => definition("T")), ...extra],
      $defs: { T: { allOf: times(999, () => ({ type: "null" })) } },
    });
    expect(outcomes(fanOut([]), [null, 1])).toEqual(["valid", "type"]);
    expectRefusal(fanOut([{}]), "1,000,000 subschemas");
  });
});

describeLimit("Validation / Conditional patterns or `contains` under one `unevaluated*`", () => {
  test("eight patterns", () => {
    const schema = (count) => ({
      properties: keyed(count, () => true),
      dependentSchemas: keyed(count, (at) => ({ patternProperties: { [`^x${at}`]: true } })),
      unevaluatedProperties: false,
    });
    const values = [
      { k0: 1, k7: 1, x0: 1, x7: 1 },
      { k0: 1, x7: 1 },
    ];
    expect(outcomes(schema(8), values)).toEqual(["valid", "unknown-field"]);
    expectRefusal(schema(9), "8 conditional patterns");
  });

  test("eight of contains", () => {
    const schema = (count) => ({
      anyOf: times(count, (at) => ({ contains: { const: at } })),
      unevaluatedItems: false,
    });
    expect(
      outcomes(schema(8), [
        [0, 7],
        [0, 8],
      ]),
    ).toEqual(["valid", "forbidden"]);
    expectRefusal(schema(9), "8 conditional patterns or contains");
  });
});

describeLimit("Validation / A pattern", () => {
  test("a list of words may have 10,000 characters", () => {
    const pattern = `^(?:${times(1_999, (at) => 1_000 + at).join("|")})$`;
    expect(pattern).toHaveLength(10_000);
    expect(outcomes({ pattern }, ["2998", "2999"])).toEqual(["valid", "pattern"]);
    expectRefusal({ pattern: `^${pattern}` }, "longer than 10000 characters");
  });
});

describeLimit("Validation / A payload read from text", () => {
  const text = (levels, core) => '{"a":'.repeat(levels) + core + "}".repeat(levels);
  const schema = {
    anyOf: [{ type: "null" }, { type: "object", additionalProperties: { $ref: "#" } }],
  };

  test.each([
    ["a request", (json) => parseWireJson(json).value],
    ["a file with a comment", (json) => parseJson(`// Saved by hand\n${json}`)],
  ])("%s may have 256 levels", (_, read) => {
    expect(outcomes(schema, [read(text(256, null)), read(text(256, 1))])).toEqual([
      "valid",
      "type",
    ]);
    expect(() => read(text(257, null))).toThrow("nested more than 256 levels");
  });
});

describeLimit("Validation / Duplicate keys and rounded numbers in one text", () => {
  test("each of 10,000 is noted", () => {
    const numbers = (count) => `[${times(count, () => "9223372036854775807")}]`;
    expect(parseWireJson(numbers(10_000)).faults).toHaveLength(10_000);
    expect(() => parseWireJson(numbers(10_001))).toThrow("too many such faults");
  });

  test("fewer are, where their places take over 5,000,000 characters to name", () => {
    const numbers = (count) => `{"${"k".repeat(100_000)}":[${times(count, () => "1e400")}]}`;
    expect(parseWireJson(numbers(49)).faults).toHaveLength(49);
    expect(() => parseWireJson(numbers(50))).toThrow("too many such faults");
  });
});

describeLimit("Validation / Work on one payload", () => {
  test("8,000,000 subschemas may be applied, and past that the payload is not valid", () => {
    // Each item takes a step for itself and one for each of its 99 rules.
    const validate = compileSchema({ items: { allOf: times(99, (at) => ({ minimum: -at })) } });
    expect(validate(Array(79_999).fill(1)).valid).toBe(true);
    expect(validate(Array(80_000).fill(1))).toMatchObject({
      valid: false,
      violations: [{ code: "cannot-validate" }],
    });
  });
});

describeLimit("Validation / Violations of one payload", () => {
  test.each([20, 21])("of %i mistakes, the first 20 are reported", (count) => {
    const { violations } = compileSchema({ items: { type: "null" } })(Array(count).fill(1));
    expect(violations.map(({ pointer }) => pointer)).toEqual(times(20, (at) => `/${at}`));
  });

  test("a message has at most 500 characters, and quotes little", () => {
    const long = "é".repeat(100_000);
    const choices = times(500, (at) => `${"choice".repeat(20)}${at}`);
    const schema = { additionalProperties: { additionalProperties: { enum: choices } } };
    const broken = { type: "object", properties: { [long]: { type: "int" } } };
    const violations = [
      ...compileSchema(schema)({ [long]: { [long]: long } }).violations,
      ...compileContract({ name: "a", inputSchema: broken }).checkArguments({}).violations,
    ];
    expect(violations.map(({ message }) => message.length <= 500)).toEqual([true, true]);
    expect(violations[0].message).not.toContain(long.slice(0, 80));
  });
});

describeLimit("Validation / Compiled validators that are kept", () => {
  /** Whether a validator is still kept after others have been compiled. Either way it must work. */
  function outlasts(schema, others) {
    const first = compileSchema(schema);
    for (const other of others) compileSchema(other);
    const again = compileSchema(schema);
    expect([again(schema.const).valid, again(null).valid]).toEqual([true, false]);
    return again === first;
  }

  test("2,000 are kept", () => {
    const others = (count) => times(count, (at) => ({ title: `${at}` }));
    expect(outlasts({ const: 1 }, others(1_999))).toBe(true);
    expect(outlasts({ const: 1 }, others(2_000))).toBe(false);
  });

  test("for 2,500,000 characters of schemas", () => {
    const halves = (length) => ["a", "b"].map((letter) => ({ title: letter.repeat(length / 2) }));
    expect(outlasts({ const: 2 }, halves(2_499_900))).toBe(true);
    expect(outlasts({ const: 2 }, halves(2_500_000))).toBe(false);
  });
});
