import { expect, test } from "vitest";
import { fieldFault } from "../../testing/corpus.ts";
import { importContracts } from "../import/import.ts";
import { exportContract, exportTools } from "./export.ts";
import { providerRefusals } from "./refusals.ts";
import { exported, MODES } from "./testing/calls.ts";

const STRICT = { strict: true };
const toolOf = (id) => importContracts(JSON.stringify(fieldFault(id).tool)).contracts[0];
const everywhere = (id) =>
  MODES.map(([target, strict]) => exported(toolOf(id), target, { strict }));

test.each([
  ["array-without-items", "OpenAI", "/inputSchema/properties/labels"],
  ["root-union", "Anthropic", "/inputSchema/oneOf"],
  ["root-conditional", "Anthropic", "/inputSchema/allOf"],
  ["regex-lookaround", "OpenAI", "/inputSchema/properties/folder/pattern"],
  ["property-key-characters", "Anthropic", "/inputSchema/properties/weight<"],
  ["object-without-properties", "OpenAI", "/inputSchema"],
  ["required-not-declared", "Gemini", "/inputSchema/required/0"],
])("%s: %s would refuse the tool, and not its export", (id, provider, pointer) => {
  const { tool } = fieldFault(id);
  expect(providerRefusals(tool)).toContainEqual(expect.objectContaining({ provider, pointer }));
  for (const [target, strict] of MODES.filter(([name]) =>
    name.startsWith(provider.toLowerCase()),
  )) {
    const inputSchema = exported(tool, target, { strict }).schema;
    expect(
      providerRefusals({ ...tool, inputSchema }).filter((each) => each.provider === provider),
    ).toEqual([]);
  }
});

test("array-without-items: no type of item is guessed", () => {
  const { restore, codes } = exported(toolOf("array-without-items"), "openai-chat", STRICT);
  expect(restore({ labels: ['"fragile"', "7"] })).toEqual(
    fieldFault("array-without-items").arguments,
  );
  expect(codes).toContain("encoded-as-json");
});

test.each([
  ["root-union", ["barcode", "locker"], "Exactly one of barcode or locker is required."],
  ["root-conditional", ["hazardous", "permit"], "permit is required when hazardous is true."],
])("%s: the parameters stay, and the rule is reported and restated", (id, keys, sentence) => {
  for (const { schema, tool, losses } of everywhere(id)) {
    expect(Object.keys(schema.properties)).toEqual(keys);
    expect(JSON.stringify(tool)).toContain(sentence);
    expect(losses.some(({ message }) => message.includes(sentence))).toBe(true);
  }
});

test("defs-lost-on-export: the definition is written in place", () => {
  for (const { schema } of everywhere("defs-lost-on-export"))
    expect(schema.properties.finish.enum).toEqual(["matte", "gloss"]);
});

test("draft07-declared: the MCP form is 2020-12, imported or not", () => {
  expect(
    JSON.stringify(exportContract(fieldFault("draft07-declared").tool, "mcp").tool),
  ).not.toContain("draft-07");
});

test.each([
  ["boolean-exclusive-minimum", /"exclusiveMinimum":true/],
  ["openapi-nullable", /nullable/],
  ["regex-python-group", /"pattern":"[^"]*\?P</],
  ["invalid-type-name", /"int"/],
])("%s: it reaches no provider", (id, foreign) => {
  for (const { schema } of everywhere(id)) expect(JSON.stringify(schema)).not.toMatch(foreign);
});

test("invalid-type-name: without import, the export mends it all the same", () => {
  const { tool } = exportContract(fieldFault("invalid-type-name").tool, "anthropic");
  expect(tool.input_schema.properties.slices.type).toBe("integer");
});

test.each([
  ["unknown-format", "format-dropped", "/inputSchema/properties/file/format"],
  ["regex-lookaround", "rule-dropped", "/inputSchema/properties/folder/pattern"],
  ["required-not-declared", "undeclared-required", "/inputSchema/required"],
])("%s: the change is reported", (id, code, pointer) => {
  for (const target of ["openai-chat", "gemini"]) {
    expect(exported(toolOf(id), target, STRICT).losses).toContainEqual(
      expect.objectContaining({ code, pointer }),
    );
  }
});

test("name-too-long-with-prefix: names stay within the limit, distinct and reversible", () => {
  const tool = toolOf("name-too-long-with-prefix");
  const contracts = [tool, { ...tool, name: `${tool.name}_v2` }];
  const { exports, restore } = exportTools(contracts, "openai-chat", { prefix: "mcp__fleet__" });
  for (const { name } of exports) expect(name).toMatch(/^mcp__fleet__\w{52}$/);
  expect(exports.map(({ name }) => restore(name, {}).name)).toEqual(
    contracts.map(({ name }) => name),
  );
});

test("property-key-characters: the keys are renamed apart, and back", () => {
  const { restore } = exported(toolOf("property-key-characters"), "anthropic");
  expect(restore({ weight_lt: 900, weight_gt: 100 })).toEqual(
    fieldFault("property-key-characters").arguments,
  );
});

test("property-named-proto: both parameters stay", () => {
  for (const { schema, restore } of everywhere("property-named-proto")) {
    expect(Object.keys(schema.properties)).toEqual(["__proto__", "constructor"]);
    const call = '{"__proto__":"a","constructor":"b"}';
    expect(JSON.stringify(restore(JSON.parse(call)))).toBe(call);
  }
});

test("strict-mode-optional: null is allowed, and taken out again", () => {
  const { schema, restore } = exported(toolOf("strict-mode-optional"), "openai-chat", STRICT);
  expect(schema).toMatchObject({
    required: ["blend", "milk"],
    properties: { milk: { type: ["string", "null"], enum: ["oat", "dairy", null] } },
  });
  expect(restore(fieldFault("strict-mode-optional").arguments)).toEqual({ blend: "assam" });
});
