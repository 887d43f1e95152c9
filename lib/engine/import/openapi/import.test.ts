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

const type = (name) => ({ $ref: `#/components/schemas/${name}` });

function importPost(operation, schemas = {}, paths = {}) {
  const api = { openapi: "3.0.3", paths: { "/a": { post: operation }, ...paths } };
  return importContracts(JSON.stringify({ ...api, components: { schemas } }));
}

function acceptorOfBody(schema, schemas) {
  const { contracts, shared, rejected } = importPost({ requestBody: json(schema) }, schemas);
  expect(rejected).toEqual([]);
  const validate = compileSchema(contracts[0].inputSchema, { shared });
  return (body) => validate({ body }).valid;
}

test("a discriminator picks the branch, even among children that inherit from their union", () => {
  const discriminator = { propertyName: "kind", mapping: { cat: type("Cat").$ref } };
  const accepts = acceptorOfBody(pet, {
    Pet: {
      properties: { kind: { type: "string" }, name: { type: "string" } },
      oneOf: [type("Cat"), type("Dog")],
      discriminator,
    },
    Cat: { allOf: [pet, { properties: { lives: { type: "integer" } } }] },
    Dog: { allOf: [pet], oneOf: [type("Pug")] },
    Pug: { allOf: [type("Dog")] },
  });
  expect([{ kind: "cat", lives: 9 }, { kind: "Dog" }].map(accepts)).toEqual([true, true]);
  const mistakes = [{ kind: "cat", lives: "9" }, { kind: "Dog", name: 1 }, { kind: "Cat" }, {}];
  expect(mistakes.map(accepts)).not.toContain(true);
});

test("a read-only property is not asked of a caller, wherever it is declared", () => {
  const accepts = acceptorOfBody(
    { allOf: [pet], required: ["id", "name"] },
    { Pet: { properties: { id: type("Id") } }, Id: { type: "integer", readOnly: true } },
  );
  expect([{ name: "Rex" }, {}].map(accepts)).toEqual([true, false]);
});

test("a path or an error response in another file costs no other tool", () => {
  const elsewhere = { $ref: "other.yaml" };
  const { contracts, rejected } = importPost(
    { responses: { 404: elsewhere } },
    {},
    { "/b": elsewhere },
  );
  expect(contracts).toMatchObject([{ name: "post_a" }]);
  expect(rejected).toMatchObject([{ tool: "/b", pointer: "/paths/~1b" }]);
});

const withBody = (schema, schemas) =>
  JSON.stringify({
    openapi: "3.0.3",
    paths: { "/pets": { post: { operationId: "addPet", requestBody: json(schema) } } },
    components: { schemas },
  });

test("an example with too many digits costs a component only that example", () => {
  const text = withBody(pet, { Pet: { type: "integer", example: 7 } });
  const { shared, notices } = importContracts(text.replace("7", "1234567890123456789"));
  expect(shared.$defs).toEqual({ Pet: { type: "integer" } });
  expect(notices).toMatchObject([{ pointer: "/$defs/Pet/example" }]);
});

test.each([
  [{ type: "integer" }, 1, 2],
  [{ type: "integer", enum: [1, 2] }, 1, 2],
  [{ type: "boolean" }, true, false],
])("a discriminator of %j selects by values of its own type", (kind, first, second) => {
  const union = {
    oneOf: [pet, { $ref: "#/components/schemas/Toy" }],
    discriminator: { propertyName: "kind", mapping: { [first]: "Pet", [second]: "Toy" } },
  };
  const { contracts, shared } = importContracts(
    withBody(union, { Pet: { properties: { kind } }, Toy: { properties: { kind } } }),
  );
  const validate = compileSchema(contracts[0].inputSchema, { shared });
  const verdicts = [first, second, `${first}`].map(
    (tag) => validate({ body: { kind: tag } }).valid,
  );
  expect(verdicts).toEqual([true, true, false]);
});
