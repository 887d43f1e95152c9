import { toStrictJsonSchema } from "openai/lib/transform";
import { expect, test } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { fields, object, times } from "../inclusion/testing/builders.ts";
import { walkSchema } from "../schema/walk.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { exportTools } from "./export.ts";
import { exported } from "./testing/calls.ts";

const text = { type: "string" };
const STRICT = { strict: true };
const toolOf = (inputSchema, name = "do_it") => ({ name, inputSchema });
const allRequired = (properties) => object(properties, { required: Object.keys(properties) });

/** Distinct words that have so many characters in all. */
const words = (count, characters) =>
  times(count, (index) => {
    const length = Math.floor((characters + index) / count);
    return String(index).padEnd(length, "x");
  });

describeLimit("Exports / An OpenAI strict tool", () => {
  const nested = (levels) => (levels === 0 ? text : object({ a: nested(levels - 1) }));
  const choice = (values) => allRequired({ a: { enum: values } });

  test.each([
    [5_000, "5,000 properties", (count) => object(fields(count, () => text))],
    [10, "10 levels", nested],
    [1_000, "1,000 enum values", (count) => choice(times(count, (index) => index))],
    [120_000, "120,000 characters of names", (count) => choice(words(200, count - 1))],
    [15_000, "15,000 characters in one enum", (count) => choice(words(251, count))],
  ])("%d is strict, and one more falls back: %s", (limit, allowance, schemaOf) => {
    const within = exported(toolOf(schemaOf(limit)), "openai-responses", STRICT);
    expect(within.tool.strict).toBe(true);
    expect(toStrictJsonSchema(within.schema)).toEqual(within.schema);

    const past = exported(toolOf(schemaOf(limit + 1)), "openai-responses", STRICT);
    expect(past.tool).toMatchObject({ strict: false, parameters: schemaOf(limit + 1) });
    expect(past.losses).toMatchObject([
      { code: "not-strict", message: expect.stringContaining(`allows ${allowance}`) },
    ]);
  });
});

describeLimit("Exports / Anthropic strict, for a request", () => {
  const either = { anyOf: [text, { type: "integer" }] };

  test.each([
    [20, "20 strict tools", allRequired({ a: text })],
    [12, "24 optional parameters", object({ a: text, b: text })],
    [16, "16 parameters of a union type", allRequired({ a: either })],
  ])("%d tools are strict, and the next is not: %s", (count, allowance, schema) => {
    const contracts = times(count + 1, (index) => toolOf(schema, `tool_${index}`));
    const { exports } = exportTools(contracts, "anthropic", STRICT);
    expect(exports.map(({ strict }) => strict)).toEqual([...times(count, () => true), false]);
    expect(exports.at(-1).losses[0].message).toContain(`allows ${allowance} in a request`);
  });
});

describeLimit("Exports / Gemini, for a request", () => {
  test("512 tools lose nothing, and the next is told of", () => {
    const contracts = times(513, (index) => toolOf(object({ a: text }), `tool_${index}`));
    const { exports } = exportTools(contracts, "gemini");
    expect(exports.slice(0, 512).flatMap(({ losses }) => losses)).toEqual([]);
    expect(exports[512].losses).toMatchObject([{ code: "too-many-tools" }]);
  });
});

describeLimit("Exports / References written in place", () => {
  /** Each use is written out as `size` subschemas. */
  function reusing(uses, size, others = 0) {
    const $defs = { Row: object({ cells: object(fields(size - 2, () => text)) }) };
    const rows = fields(uses, () => ({ $ref: "#/$defs/Row" }));
    return toolOf(object({ ...rows, ...fields(others, () => text, "other") }, { $defs }));
  }

  function subschemasOf(schema) {
    let count = -1;
    walkSchema(schema, () => {
      count++;
    });
    return count;
  }

  test.each([
    ["3,000 subschemas", reusing(30, 100), reusing(30, 100, 1), 3_000],
    ["three times the source's", reusing(5, 1_000, 991), reusing(5, 1_000, 990), 5_991],
  ])("%s are written out, and more are cut", (_, within, past, count) => {
    const whole = exported(within, "mcp-compat");
    expect([whole.codes, subschemasOf(whole.schema)]).toEqual([[], count]);

    const cut = exported(past, "mcp-compat");
    expect(new Set(cut.codes)).toEqual(new Set(["cut-recursion"]));
    expect(interpretSchema(cut.schema)({ f0: { cells: { f0: "a" } } }).valid).toBe(true);
  });

  test("references that double at each of 40 levels give a small export", () => {
    const level = (index) => object(fields(2, () => ({ $ref: `#/$defs/d${index + 1}` })));
    const $defs = { ...fields(40, level, "d"), d40: text };
    const contract = toolOf(object({ a: { $ref: "#/$defs/d0" } }, { $defs }));
    const { schema, codes } = exported(contract, "mcp-compat");
    expect(subschemasOf(schema)).toBeLessThanOrEqual(3_000);
    expect(codes).toContain("cut-recursion");
  });
});
