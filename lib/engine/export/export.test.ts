import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { getAtPointer } from "../json/pointer.ts";
import { toManifestTool } from "../manifest/manifest.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { exportContract, exportTools } from "./export.ts";
import { exported, MODES } from "./testing/calls.ts";
import { countTokens } from "./tokens.ts";
import { EXPORT_TARGETS } from "./types.ts";

const example = (file) =>
  JSON.parse(readFileSync(new URL(`../../../examples/workspace/${file}`, import.meta.url), "utf8"));
const toolWith = (properties, rules = {}, name = "do_it") => ({
  name,
  inputSchema: { type: "object", properties, ...rules },
});
const text = { type: "string" };
const STRICT = { strict: true };

test("a plain tool goes into each envelope unchanged, with no losses", () => {
  const contract = { ...toolWith({ id: text }, { required: ["id"] }), description: "Does it." };
  const { inputSchema: schema, ...heading } = contract;
  const exports = EXPORT_TARGETS.map((target) => exportContract(contract, target));
  expect(exports.map(({ tool }) => tool)).toEqual([
    contract,
    contract,
    { type: "function", function: { ...heading, parameters: schema, strict: false } },
    { type: "function", ...heading, parameters: schema, strict: false },
    { ...heading, input_schema: schema },
    { functionDeclarations: [{ ...heading, parametersJsonSchema: schema }] },
    { toolSpec: { ...heading, inputSchema: { json: schema } } },
  ]);
  expect(exports.flatMap(({ losses }) => losses)).toEqual([]);
});

describe("the transfer contract", () => {
  const [contract, shared] = [example("bank/transfer_funds.json"), example("shared.json")];

  test.each(MODES)(
    "%s, strict %s: its rules are restated, and each loss points into it",
    (target, strict) => {
      const before = JSON.stringify([contract, shared]);
      const { tool, losses, schema } = exported(contract, target, { shared, strict });
      expect(JSON.stringify(tool)).toContain(
        "compliance_approval_code is required when amount is greater than 10000",
      );
      expect(Object.keys(schema.properties)).toEqual(
        expect.arrayContaining(["iban", "destination_account"]),
      );
      expect(losses.map(({ pointer }) => pointer)).toEqual(
        expect.arrayContaining(["/inputSchema/oneOf", "/inputSchema/if"]),
      );
      const astray = losses.filter(({ pointer }) => getAtPointer(contract, pointer) === undefined);
      expect(astray).toEqual([]);
      expect(JSON.stringify(tool)).not.toMatch(/shared#|"prompts"|"suppressions"/);
      expect(JSON.stringify([contract, shared])).toBe(before);
    },
  );

  test("its manifest form exports alike, and keeps what a gateway needs", () => {
    const served = toManifestTool(contract, { shared }, { version: "1.0.0" });
    expect(exportContract(served, "mcp").tool).toEqual(served);
    expect(exportContract(served, "mcp-compat").tool._meta).toEqual(served._meta);
    expect(exportContract(served, "gemini").tool).toEqual(
      exportContract(contract, "gemini", { shared }).tool,
    );
  });
});

describe("strict mode", () => {
  test("a free-form value travels as JSON text, and text that is only text is left alone", () => {
    const { restore, codes } = exported(
      toolWith({ data: { type: "object" }, memo: text }),
      "openai-chat",
      STRICT,
    );
    expect(codes).toContain("encoded-as-json");
    expect(restore({ data: '{"a":null}', memo: '{"a":1}' })).toEqual({
      data: { a: null },
      memo: '{"a":1}',
    });
    for (const data of ["{broken", '{"id":9007199254740993}'])
      expect(restore({ data, memo: null })).toEqual({ data });
  });

  test("the description of JSON text tells the model of the fields and keys inside it", () => {
    const line = {
      type: "object",
      properties: { boxes: { type: "integer", minimum: 1, description: "How many." } },
    };
    const stock = { type: "object", additionalProperties: line };
    const labels = { type: "object", propertyNames: { pattern: "^x-" } };
    const contract = toolWith({ stock: { ...stock, description: "By SKU." }, labels });
    const { properties } = exported(contract, "anthropic", STRICT).schema;
    const [words, spelt] = properties.stock.description.split(" Its JSON Schema is ");
    expect(words).toBe("By SKU. Write it as JSON text that holds an object.");
    expect(JSON.parse(spelt)).toMatchObject(stock);
    expect(properties.labels.description).toContain("the pattern ^x-");
  });

  test("null is kept where it is required, and merged with absent where it is not", () => {
    const nullable = { type: ["string", "null"] };
    const { restore, losses } = exported(
      toolWith({ a: nullable, b: nullable }, { required: ["a"], additionalProperties: false }),
      "openai-chat",
      STRICT,
    );
    expect(restore({ a: null, b: null })).toEqual({ a: null });
    expect(losses).toMatchObject([{ code: "null-merged", pointer: "/inputSchema/properties/b" }]);
  });

  test("nulls are taken out of the branch that the model used", () => {
    const form = (key) => ({
      type: "object",
      properties: { [key]: text, [`${key}Note`]: text },
      required: [key],
    });
    const { restore } = exported(
      toolWith({ list: { type: "array", items: { anyOf: [form("a"), form("b")] } } }),
      "openai-chat",
      STRICT,
    );
    expect(
      restore({
        list: [
          { b: "1", bNote: null },
          { a: "2", aNote: null },
        ],
      }),
    ).toEqual({ list: [{ b: "1" }, { a: "2" }] });
  });

  test("a tool whose arguments have no names falls back, with the reason", () => {
    const contract = toolWith({}, { additionalProperties: text });
    const { tool, losses } = exported(contract, "openai-responses", STRICT);
    expect(tool).toMatchObject({ strict: false, parameters: contract.inputSchema });
    expect(losses).toMatchObject([
      { code: "not-strict", message: expect.stringContaining("needs named arguments") },
    ]);
  });
});

test.each(MODES)(
  "%s, strict %s: branches that may be mixed are not closed one by one",
  (target, strict) => {
    const needs = (name) => ({ properties: { [name]: text }, required: [name] });
    const to = {
      type: "object",
      anyOf: [needs("mail"), needs("phone")],
      unevaluatedProperties: false,
    };
    const { schema } = exported(toolWith({ to }), target, { strict });
    expect(interpretSchema(schema)({ to: { mail: "a", phone: "1" } }).valid).toBe(true);
  },
);

describe("references", () => {
  const node = {
    type: "object",
    properties: { label: text, children: { type: "array", items: { $ref: "#/$defs/Node" } } },
  };
  const tree = toolWith({ root: { $ref: "#/$defs/Node" } }, { $defs: { Node: node } });

  test("recursion is kept where a target takes it, and restored at every depth", () => {
    const { schema, restore } = exported(tree, "openai-chat", STRICT);
    expect(Object.keys(schema.$defs)).toEqual(["Node"]);
    expect(restore({ root: { label: null, children: [{ label: "a", children: null }] } })).toEqual({
      root: { children: [{ label: "a" }] },
    });
  });

  test.each(["mcp-compat", "gemini", "bedrock"])(
    "%s has it cut, and still takes a deep call",
    (target) => {
      const { schema, codes } = exported(tree, target);
      expect(JSON.stringify(schema)).not.toContain("$ref");
      expect(codes).toEqual(["cut-recursion"]);
      expect(
        interpretSchema(schema)({ root: { children: [{ children: [{ label: "a" }] }] } }).valid,
      ).toBe(true);
    },
  );

  test("mcp-compat keeps nested rules, and has no references or boolean schemas", () => {
    const rule = {
      type: "object",
      if: { required: ["a"] },
      then: { properties: { b: false, c: true } },
    };
    const { schema, losses } = exported(
      toolWith({ x: { $ref: "#/$defs/X", description: "Mine." } }, { $defs: { X: rule } }),
      "mcp-compat",
    );
    expect(schema.properties.x).toEqual({
      ...rule,
      then: { properties: { b: { not: {} }, c: {} } },
      description: "Mine.",
    });
    expect(losses).toEqual([]);
  });

  test("mcp-compat leaves out an output schema that it cannot carry exactly", () => {
    const { tool, codes } = exported(
      { ...toolWith({}), outputSchema: { type: "array" } },
      "mcp-compat",
    );
    expect([tool.outputSchema, codes]).toEqual([undefined, ["output-dropped"]]);
  });
});

test("names that clash once mended stay distinct, and map back", () => {
  const names = ["files.read", "files_read", "files/read", "読む"];
  const { exports, restore } = exportTools(
    names.map((name) => toolWith({}, {}, name)),
    "openai-chat",
  );
  expect(exports[1].name).toBe("files_read");
  for (const { name } of exports) expect(name).toMatch(/^[\w-]{1,64}$/);
  expect(exports.map(({ name }) => restore(name, {}).name)).toEqual(names);
  expect(restore("other", {})).toBeUndefined();
  expect(() => exportTools([toolWith({}), toolWith({})], "gemini")).toThrow(
    "Two tools are named do_it",
  );
});

test("restore leaves alone what it cannot place", () => {
  const { restore } = exported(
    toolWith({ a: { type: "array", items: text } }),
    "openai-chat",
    STRICT,
  );
  for (const value of [null, "text", [1], { a: 1, extra: null }])
    expect(restore(value)).toEqual(value);
});

test("a special token in a description is counted as text", () => {
  expect(countTokens("<|endoftext|>")).toBeGreaterThan(3);
});

test("a slip that import would mend does not stop an export", () => {
  const weight = { type: "float", minimum: 0, exclusiveMinimum: true };
  const contract = { name: "ship", inputSchema: { type: "object", properties: { weight } } };
  expect(exportContract(contract, "mcp").tool.inputSchema.properties).toEqual({
    weight: { type: "number", exclusiveMinimum: 0 },
  });
  const { tool } = exportContract(
    { ...contract, outputSchema: contract.inputSchema },
    "mcp-compat",
  );
  expect(tool.outputSchema).toEqual(tool.inputSchema);
});

test.each([
  ["unevaluatedProperties", { minProperties: 2 }, { a: 1, b: 2 }, { a: 1 }],
  ["unevaluatedItems", { minItems: 2 }, [1, 2], [1]],
])("a branch that sets %s to true stays open inside a closed value", (keyword, rule, ...values) => {
  const data = { anyOf: [{ ...rule, [keyword]: true }, {}], [keyword]: false };
  const validate = interpretSchema(exported(toolWith({ data }), "mcp-compat").schema);
  expect(values.map((value) => validate({ data: value }).valid)).toEqual([true, false]);
});
