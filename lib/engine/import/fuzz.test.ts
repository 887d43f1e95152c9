import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { checkContract } from "../contract/check.ts";
import { appendPointer, withValueAt } from "../json/pointer.ts";
import { seeded } from "../validate/testing/random.ts";
import { ImportError } from "./error.ts";
import { importContracts } from "./import.ts";

const schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "object",
  properties: {
    id: { type: "STRING", pattern: "^(?P<id>\\d+)$", nullable: true, default: null },
    size: { type: "integer", enum: ["1"], minimum: 0, exclusiveMinimum: true, required: true },
    pair: { items: [{ $ref: "#/definitions/Tag" }], additionalItems: false },
  },
  required: ["id"],
  dependencies: { id: ["size"] },
  definitions: { Tag: { $id: "#tag", anyOf: [{ enum: ["a"] }, { nullable: true }] } },
};
const tools = {
  tools: [
    {
      name: "get order",
      inputSchema: schema,
      annotations: { readOnlyHint: true },
      examples: [{ arguments: {} }],
      policy: { scopes: ["read"], confirmWhen: { required: ["id"] } },
      _meta: { note: 1 },
    },
    { type: "function", function: { name: "find", parameters: { type: "object" } } },
    { toolSpec: { name: "list", inputSchema: { json: { type: "object" } } } },
    { functionDeclarations: [{ name: "ping" }] },
  ],
};
const type = (name) => ({ $ref: `#/components/schemas/${name}` });
const body = { content: { "application/json": { schema: type("Pet") } } };
const openApi = {
  openapi: "3.0.3",
  paths: {
    "/pets/{id}": {
      parameters: [{ $ref: "#/components/parameters/id" }],
      put: { operationId: "putPet", requestBody: body, responses: { 200: body } },
    },
  },
  components: {
    parameters: { id: { name: "id", in: "path", schema: { type: "integer", example: 1 } } },
    schemas: {
      Pet: {
        required: ["kind"],
        properties: { kind: { type: "string" } },
        oneOf: [type("Cat")],
        discriminator: { propertyName: "kind", mapping: { cat: "Cat" } },
      },
      Cat: { allOf: [type("Pet"), { properties: { mother: type("Cat") } }] },
    },
  },
};

function pointersIn(value, pointer = "") {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const place = appendPointer(pointer, key);
    return [place, ...pointersIn(inner, place)];
  });
}

const oddValue = fc.constantFrom(
  ...[null, true, -1, 1e300, "", "#", "#/%", "#/paths", "__proto__", "http://[", "shared#/$defs/X"],
  ...[[], [null], [[]], {}, { $ref: "#" }, type("Pet"), { toString: 1 }, [{ toString: 1 }]],
);
const oddText = fc.constantFrom(
  ...["", "\n", "\t", '"', "{", "]", ": ", "- ", "&a ", "*a ", "<<: ", "? ", "---\n", "!!binary "],
  ...["!!set ", "/*", "#", "\\", "\u0000", "\ud800", "1e999", ".inf", "0x", "99999999999999999999"],
);

/** A document with one value replaced, as JSON or YAML, and then perhaps with a slip in its text. */
function damaged(document) {
  return fc
    .tuple(
      fc.constantFrom(...pointersIn(document)),
      oddValue,
      fc.constantFrom(JSON.stringify, stringify),
      fc.option(fc.tuple(fc.noBias(fc.nat(5000)), fc.nat(3), oddText), { freq: 2 }),
    )
    .map(([pointer, value, write, slip]) => {
      const text = write(withValueAt(document, pointer, value));
      if (slip === null) return text;
      const [offset, length, inserted] = slip;
      const at = offset % text.length;
      return text.slice(0, at) + inserted + text.slice(at + length);
    });
}

function importOrRefuse(text) {
  try {
    return importContracts(text);
  } catch (error) {
    if (error instanceof ImportError) return { contracts: [] };
    throw error;
  }
}

test.each([
  ["tool list", tools],
  ["OpenAPI document", openApi],
])("a damaged %s gives sound contracts or an ImportError", (_, document) => {
  expect(importContracts(JSON.stringify(document)).rejected).toEqual([]);
  fc.assert(
    fc.property(damaged(document), (text) => {
      const { contracts, shared = { $defs: { X: true } } } = importOrRefuse(text);
      expect(contracts.flatMap((contract) => checkContract(contract, { shared }))).toEqual([]);
    }),
    seeded(100),
  );
});
