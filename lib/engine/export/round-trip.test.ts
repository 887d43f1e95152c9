import fc from "fast-check";
import { toStrictJsonSchema } from "openai/lib/transform";
import { describe, expect, test } from "vitest";
import { hasCorpus, realServers } from "../../testing/corpus.ts";
import { importContracts } from "../import/import.ts";
import { generateExamples } from "../inclusion/examples.ts";
import { isJsonObject, jsonEqual } from "../json/value.ts";
import { walkSchema } from "../schema/walk.ts";
import { interpretSchema } from "../validate/interpret.ts";
import {
  randomClosedSchema,
  randomSchema,
  randomValue,
  seeded,
} from "../validate/testing/random.ts";
import { exportContract } from "./export.ts";
import { providerRefusals } from "./refusals.ts";
import { expresserOf, MODES, schemaIn } from "./testing/calls.ts";

const KEYWORDS_OF_ALL =
  "type properties required items enum anyOf description additionalProperties title";
/** Written out from the providers' documentation, apart from the table that drives the export. */
const DOCUMENTED = {
  "openai-responses true":
    "$ref $defs const pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems",
  "anthropic true": "$ref $defs const pattern format default minItems",
  "bedrock true": "$ref $defs const format minItems",
  "gemini false": "format minimum maximum minItems maxItems",
};

function faultsOfForm(schema, target, strict) {
  const faults = [];
  const documented = DOCUMENTED[`${target} ${strict}`];
  const allowed = new Set(`${KEYWORDS_OF_ALL} ${documented}`.split(" "));
  walkSchema(schema, (node, pointer) => {
    const undocumented = Object.keys(node).filter((keyword) => documented && !allowed.has(keyword));
    faults.push(...undocumented.map((keyword) => `${pointer}/${keyword}`));
    if (target === "mcp-compat" && node.$ref) faults.push(`${pointer}/$ref`);
    if (strict && node.properties && node.additionalProperties !== false)
      faults.push(`${pointer} is open`);
  });
  faults.push(...["oneOf", "anyOf", "allOf", "not", "if"].filter((keyword) => keyword in schema));
  const refusals = providerRefusals({ name: "tool", inputSchema: schema });
  faults.push(
    ...refusals
      .filter(({ provider }) => target.startsWith(provider.toLowerCase()))
      .map(({ message }) => message),
  );
  if (strict && target.startsWith("openai") && !jsonEqual(toStrictJsonSchema(schema), schema))
    faults.push("changed");
  return faults;
}

/** Returns how many calls made the whole trip. */
function checkExport(contract, calls, target, asksStrict) {
  const { tool, losses, restore, strict } = exportContract(contract, target, {
    strict: asksStrict,
  });
  const schema = schemaIn(tool);
  const fail = (reason, details) => {
    throw new Error(
      `${contract.name}, ${target}: ${reason} ${JSON.stringify({ ...details, schema, losses })}`,
    );
  };
  const faults = faultsOfForm(schema, target, strict);
  if (faults.length > 0) fail("the provider would refuse it", { faults });

  const [original, exported] = [interpretSchema(contract.inputSchema), interpretSchema(schema)];
  const express = expresserOf(schema, strict && target.startsWith("openai"));
  const has = (...codes) => losses.some(({ code }) => codes.includes(code));
  let trips = 0;
  for (const call of calls) {
    const sent = express(call);
    const isSendable = sent !== undefined && exported(sent).valid;
    if (!original(call).valid) {
      const isLetThrough = isSendable && !original(restore(sent)).valid;
      if (isLetThrough && !has("rule-dropped", "encoded-as-json", "cut-recursion"))
        fail("a rule was lost in silence", { call });
    } else if (isSendable && jsonEqual(restore(sent), call)) {
      trips++;
    } else if (!has("narrowed", "null-merged") && !(sent === undefined && has("closed-object"))) {
      fail("a valid call does not come back", { call, sent, restored: sent && restore(sent) });
    }
  }
  return trips;
}

test.each(MODES)(
  "%s, strict %s: a valid call restores to itself, and no rule is lost without a word",
  (target, strict) => {
    const calls = fc.sample(randomValue.filter(isJsonObject), { ...seeded(1), numRuns: 60 });
    const schemas = fc.oneof(
      randomSchema,
      randomClosedSchema,
      randomSchema.map(({ $defs, ...inner }) => ({
        properties: { a: inner, b: { type: "array", items: { $ref: "#/properties/a" } } },
        $defs,
      })),
    );
    let trips = 0;
    fc.assert(
      fc.property(schemas, (schema) => {
        trips += checkExport(
          { name: "tool", inputSchema: { ...schema, type: "object" } },
          calls,
          target,
          strict,
        );
      }),
      seeded(120),
    );
    expect(trips).toBeGreaterThan(300);
  },
  600_000,
);

describe.runIf(hasCorpus)("real tools", () => {
  const realTools = () => realServers().flatMap(({ text }) => importContracts(text).contracts);

  test("at least 95% export as OpenAI strict, and the SDK returns each of those unchanged", () => {
    const exports = realTools().map((contract) =>
      exportContract(contract, "openai-chat", { strict: true }),
    );
    const schemas = exports.filter(({ strict }) => strict).map(({ tool }) => schemaIn(tool));
    expect(schemas.length / exports.length).toBeGreaterThanOrEqual(0.95);
    expect(schemas.filter((schema) => !jsonEqual(toStrictJsonSchema(schema), schema))).toEqual([]);
  });

  test("their generated calls make the round trip through every target", () => {
    const isIntricate = ({ inputSchema }) =>
      /"(?:\$ref|anyOf|oneOf|allOf)":/.test(JSON.stringify(inputSchema));
    const sample = realTools().filter(
      (contract, index) => index % (isIntricate(contract) ? 2 : 20) === 0,
    );
    let trips = 0;
    for (const contract of sample) {
      const calls = generateExamples(contract.inputSchema).map(({ value }) => value);
      for (const [target, strict] of MODES) trips += checkExport(contract, calls, target, strict);
    }
    expect(trips).toBeGreaterThan(sample.length * MODES.length);
  });
});
