import { expect, test } from "vitest";
import { compileSchema } from "../../validate/compile.ts";
import { importContracts } from "../import.ts";
import { listOperations } from "./operations.ts";

const json = (schema) => ({ content: { "application/json": { schema } } });
const pet = { $ref: "#/components/schemas/Pet" };
const id = { name: "id", in: "path", required: true, schema: { type: "integer" } };
const document = JSON.stringify({
  openapi: "3.0.3",
  info: { title: "Pets", version: "1" },
  paths: {
    "/pets/{id}": {
      parameters: [id],
      get: { operationId: "getPet", summary: "Reads a pet.", responses: { 200: json(pet) } },
      put: { operationId: "putPet", requestBody: { required: true, ...json(pet) }, responses: {} },
      delete: { responses: {} },
    },
    "/broken": { get: { operationId: "broken", parameters: [{ $ref: "other.yaml#/id" }] } },
  },
  components: {
    schemas: {
      Pet: {
        type: "object",
        required: ["name"],
        properties: {
          name: { type: "string" },
          parent: pet,
          tag: { $ref: "#/components/schemas/Tag" },
        },
      },
      Tag: { type: "string", nullable: true },
      Unused: { type: "number" },
    },
  },
});

test("operations become tools, and the components that they use become shared types", () => {
  const { contracts, shared, rejected } = importContracts(document);
  expect(contracts.map(({ name }) => name)).toEqual([
    "getPet",
    "putPet",
    expect.stringMatching(/^delete/),
  ]);
  expect(Object.keys(shared.$defs).sort()).toEqual(["Pet", "Tag"]);
  expect(rejected).toMatchObject([{ tool: "broken" }]);

  const [getPet] = contracts;
  expect(getPet.annotations.readOnlyHint).toBe(true);
  expect(compileSchema(getPet.inputSchema)({}).violations).toMatchObject([{ pointer: "/id" }]);
  const checkResult = compileSchema(getPet.outputSchema, { shared });
  expect(checkResult({ name: "Rex", tag: null, parent: { name: "Max" } }).valid).toBe(true);
  expect(checkResult({ name: "Rex", parent: {} }).valid).toBe(false);
});

test("the user picks operations", () => {
  expect(listOperations(document)).toHaveLength(4);
  const { contracts, shared } = importContracts(document, { operations: ["DELETE /pets/{id}"] });
  expect(contracts).toHaveLength(1);
  expect(shared?.$defs ?? {}).toEqual({});
  expect(() => importContracts(document, { operations: ["getPets"] })).toThrow(/getPets/);
});
