import { validate } from "@hyperjump/json-schema/openapi-3-1";
import { expect, test } from "vitest";
import { OPERATIONS } from "../operations/all.ts";
import { createOpenApiDocument } from "./openapi.ts";

const document = JSON.parse(JSON.stringify(createOpenApiDocument()));

test("the description is valid OpenAPI 3.1, and holds every operation", async () => {
  // The validator ships with this schema, and fetches nothing.
  const { errors } = await validate(
    "https://spec.openapis.org/oas/3.1/schema-base",
    document,
    "BASIC",
  );
  expect(errors).toBeUndefined();
  const described = Object.values(document.paths).flatMap(Object.values);
  expect(described.map(({ operationId }) => operationId).sort()).toEqual(
    [...OPERATIONS.keys()].sort(),
  );
});

test("each input is described where it travels", () => {
  const { parameters, requestBody, security } =
    document.paths["/api/v1/changes/{number}/publish"].post;
  expect(parameters).toMatchObject([{ name: "number", in: "path", required: true }]);
  expect(Object.keys(requestBody.content["application/json"].schema.properties)).toEqual([
    "acceptBreaking",
    "stamp",
  ]);
  expect(security).toEqual([{ token: ["changes:publish"] }]);
  expect(Object.keys(document.paths["/api/v1/audit/export"].get.responses[200].content)).toEqual([
    "application/jsonl",
    "text/csv",
  ]);
});
