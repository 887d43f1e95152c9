import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { fieldFault } from "../../testing/corpus.ts";
import { compileSchema } from "../validate/compile.ts";
import { readDocument } from "./document.ts";
import { importContracts } from "./import.ts";

const name = "get_order";
const description = "Reads one order.";
const schema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const order = { name, description, inputSchema: schema };
const read = (document) => importContracts(JSON.stringify(document));
const withField = (value) => ({ name, inputSchema: { type: "object", properties: { value } } });
const fieldOf = (result) => result.contracts[0].inputSchema.properties.value;

describe("shapes", () => {
  test.each([
    ["a bare tool", order],
    ["an array", [order]],
    ["a tools/list result", { tools: [order] }],
    ["its JSON-RPC envelope", { jsonrpc: "2.0", id: 1, result: { tools: [order] } }],
    [
      "an OpenAI chat tool",
      [{ type: "function", function: { name, description, parameters: schema } }],
    ],
    ["an OpenAI responses tool", { type: "function", name, description, parameters: schema }],
    [
      "an OpenAI request",
      {
        model: "m",
        tools: [{ type: "function", function: { name, description, parameters: schema } }],
      },
    ],
    ["an Anthropic tool", { name, description, input_schema: schema }],
    [
      "Gemini declarations",
      { tools: [{ functionDeclarations: [{ name, description, parametersJsonSchema: schema }] }] },
    ],
    [
      "a Bedrock tool",
      {
        toolConfig: { tools: [{ toolSpec: { name, description, inputSchema: { json: schema } } }] },
      },
    ],
  ])("%s gives the same contract", (_, document) => {
    expect(read(document)).toEqual({ contracts: [order], notices: [], rejected: [] });
  });

  test("Gemini's upper-case types are read", () => {
    const parameters = { type: "OBJECT", properties: { id: { type: "STRING" } }, required: ["id"] };
    expect(read({ function_declarations: [{ name, description, parameters }] }).contracts).toEqual([
      order,
    ]);
  });

  test("unknown fields and key order survive", () => {
    const tool = {
      "x-team": "shop",
      inputSchema: { required: [], "x-a": 1, type: "object" },
      name,
    };
    expect(JSON.stringify(read(tool).contracts[0])).toBe(JSON.stringify(tool));
  });
});

describe("files as people save them", () => {
  const clean = JSON.stringify({ tools: [order] }, null, 2);
  test.each([
    ["a BOM", `\uFEFF${clean}`],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["comments", `// Captured today\n${clean.replace('"tools"', '/* all */ "tools"')}`],
    ["trailing commas", clean.replaceAll(/(["\]}])\n/g, "$1,\n")],
    ["YAML", stringify({ tools: [order] })],
    ["YAML with a BOM and CRLF", `\uFEFF---\r\n${stringify([order]).replaceAll("\n", "\r\n")}`],
  ])("%s reads like the clean file", (_, text) => {
    expect(importContracts(text)).toEqual(importContracts(clean));
  });

  test("YAML's look-alike words stay text", () => {
    const text =
      "name: a\ninputSchema: {type: object, properties: {value: {enum: [no, on, 2024-01-02]}}}";
    expect(fieldOf(importContracts(text)).enum).toEqual(["no", "on", "2024-01-02"]);
  });

  test("YAML merges keep a mapping's own members, and old line ends read alike", () => {
    const text = "- &a {x: 1, y: 1}\r- &b {<<: *a, y: 2}\r- {<<: [*b, *a], z: 3}";
    expect(readDocument(text).value[2]).toEqual({ x: 1, y: 2, z: 3 });
  });

  test.each([
    ['{\n  "name": "a"\n  "inputSchema": {}\n}', /line 3, column 3/i],
    ["", /empty/i],
    ['{"hello": "world"}', /No tools were found/],
    ['{"type": "object", "properties": {}}', /a schema, not a tool/],
    ["```json\n{}\n```", /code fence/],
    [
      '{"jsonrpc": "2.0", "error": {"code": -32601, "message": "Method not found"}}',
      /JSON-RPC error/,
    ],
    [`${"[".repeat(100_000)}`, /deep|limit|line 1/i],
  ])("what cannot be read is refused with its cause: %#", (text, message) => {
    expect(() => importContracts(text)).toThrow(
      expect.objectContaining({ name: "ImportError", message: expect.stringMatching(message) }),
    );
  });

  test("a number that would lose digits is never rounded silently", () => {
    const { notices, rejected } = importContracts(
      '{"name":"a","inputSchema":{"type":"object","properties":{"value":{"const":9007199254740993}}}}',
    );
    expect([...notices, ...rejected]).toMatchObject([
      { pointer: "/inputSchema/properties/value/const" },
    ]);
  });
});

describe("mending", () => {
  test.each([
    [{ type: "string", nullable: true }, [null, "a"], [1]],
    [{ type: "string", enum: ["a"], nullable: true }, [null, "a"], ["b"]],
    [{ allOf: [{ type: "string" }], nullable: true }, [null, "a"], [1]],
    [{ type: "number", minimum: 0, exclusiveMinimum: true }, [0.1], [0]],
    [{ type: "number", maximum: 1, exclusiveMaximum: false }, [1], [2]],
    [{ items: [{ type: "string" }], additionalItems: false }, [["a"]], [["a", "b"], [1]]],
    [{ dependencies: { a: ["b"] } }, [{ a: 1, b: 1 }], [{ a: 1 }]],
    [{ type: "int" }, [1], [1.5]],
    [{ type: "", minimum: 1 }, [1, "a"], [0]],
    [{ items: { type: "string", required: true } }, [[], ["a"]], [[1]]],
    [{ required: false, properties: { a: { required: true } } }, [{ a: 1 }], [{}]],
    [{ pattern: "^\\pL{,2}\\x{21}$" }, ["!", "éa!"], ["abc!", "a{,2}!"]],
    [{ type: "INTEGER", enum: ["1", "2"] }, [2], ["2", 3]],
    [{ type: "ARRAY", max_items: "1" }, [[1]], [[1, 2]]],
    [{ any_of: [{ type: "STRING" }, { type: "NUMBER" }] }, ["a", 1], [true]],
    [{ anyOf: [{ type: "string" }, { type: null }] }, ["a", null], [1]],
  ])("%j keeps its meaning, with a notice", (value, passing, failing) => {
    const result = read(withField(value));
    expect(result.notices[0].pointer).toMatch(/^\/inputSchema\/properties\/value/);
    const validate = compileSchema(fieldOf(result));
    expect(passing.map((item) => validate(item).valid)).not.toContain(false);
    expect(failing.map((item) => validate(item).valid)).not.toContain(true);
    expect(read(result.contracts)).toEqual({
      contracts: result.contracts,
      notices: [],
      rejected: [],
    });
  });

  test("Gemini's ref and defs become a reference", () => {
    const parameters = {
      properties: { id: { ref: "#/defs/Id" } },
      defs: { Id: { type: "STRING" } },
    };
    const [{ inputSchema }] = read({ functionDeclarations: [{ name, parameters }] }).contracts;
    expect(compileSchema(inputSchema)({ id: 1 }).violations).toMatchObject([{ pointer: "/id" }]);
  });

  test("a server's own examples and errors are kept aside, and a mistake in ours is refused", () => {
    const notes = { examples: ["Ask for order 7."], errors: { 404: "No such order." } };
    expect(read({ ...order, ...notes }).contracts).toEqual([
      { ...order, "x-examples": notes.examples, "x-errors": notes.errors },
    ]);
    expect(read({ ...order, examples: [{ name: "One", args: {} }] }).rejected).toHaveLength(1);
  });

  test("a request's functions and tools both come in, whatever its own parameters", () => {
    const request = { parameters: { seed: 1 }, functions: [{ name: "ping" }], tools: [order] };
    expect(read(request).contracts).toMatchObject([{ name: "ping" }, order]);
  });

  test("a parameter named like a keyword is left alone", () => {
    const properties = {
      nullable: { type: "boolean" },
      definitions: { type: "string" },
      type: { type: "string" },
    };
    const tool = { name, inputSchema: { type: "object", properties } };
    expect(read(tool)).toEqual({ contracts: [tool], notices: [], rejected: [] });
  });

  test("the oddities of captured lists are mended, each with a notice", () => {
    const { contracts, notices } = read({
      name: "Get order",
      description: null,
      annotations: null,
      inputSchema: { properties: { id: { type: "string", default: null } } },
    });
    expect(contracts).toMatchObject([
      {
        name: "Get_order",
        inputSchema: { type: "object", properties: { id: { type: "string" } } },
      },
    ]);
    expect(contracts[0].inputSchema.properties.id).not.toHaveProperty("default");
    expect(notices).toHaveLength(5);
  });
});

describe("one bad tool", () => {
  test.each([
    ["not an object", 7, ""],
    ["no schema", { name: "bad" }, "/inputSchema"],
    [
      "a malformed keyword",
      { name: "bad", inputSchema: { type: "object", required: "id" } },
      "/inputSchema/required",
    ],
    [
      "an outside reference",
      { ...withField({ $ref: "https://example.com/a.json" }), name: "bad" },
      "/inputSchema/properties/value/$ref",
    ],
    ["a taken name", { ...order, description: "Another." }, "/name"],
    [
      "a dangling reference",
      fieldFault("unresolved-output-ref").tool,
      "/outputSchema/properties/shelf/$ref",
    ],
  ])("with %s is rejected at its place, and the rest come in", (_, bad, pointer) => {
    const { contracts, rejected } = read([order, bad]);
    expect(contracts).toEqual([order]);
    expect(rejected).toMatchObject([{ pointer }]);
  });
});

test.each([
  "array-without-items",
  "root-union",
  "root-conditional",
  "defs-lost-on-export",
  "draft07-declared",
  "boolean-exclusive-minimum",
  "openapi-nullable",
  "unknown-format",
  "regex-python-group",
  "regex-lookaround",
  "property-key-characters",
  "property-named-proto",
  "object-without-properties",
  "required-not-declared",
])("the field fault %s imports, and judges its payload rightly", (id) => {
  const fault = fieldFault(id);
  const [contract] = read(fault.tool).contracts;
  expect(Object.keys(contract.inputSchema.properties ?? {})).toEqual(
    Object.keys(fault.tool.inputSchema.properties ?? {}),
  );
  expect(compileSchema(contract.inputSchema)(fault.arguments).valid).toBe(fault.valid);
});
