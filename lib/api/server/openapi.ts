import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { OPERATIONS } from "../operations/all.ts";
import type { Operation } from "../operations/define.ts";
import { hasBody, pathParametersOf, queryParametersOf } from "../operations/placement.ts";
import { problem } from "../operations/problem.ts";
import { bodyLimitOf, describeSize } from "./body.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    // Answers may gain members, and a client generated today must go on reading them.
    override: ({ jsonSchema }) => {
      if (io === "output" && jsonSchema.additionalProperties === false)
        delete jsonSchema.additionalProperties;
    },
  });
  return described;
}

function parametersOf(operation: Operation): object[] {
  const { properties = {}, required = [] } = jsonSchemaOf(operation.input, "input");
  const describe = (place: string) => (name: string) => {
    const { description, ...schema } = properties[name] as JsonSchema;
    return { name, in: place, description, required: required.includes(name), schema };
  };
  return [
    ...pathParametersOf(operation).map(describe("path")),
    ...queryParametersOf(operation).map(describe("query")),
  ];
}

function requestBodyOf(operation: Operation): object | undefined {
  if (operation.upload) return { required: true, content: { [operation.upload]: {} } };
  if (!hasBody(operation)) return undefined;
  const inPath = Object.fromEntries(
    pathParametersOf(operation).map((name) => [name, true as const]),
  );
  const schema = jsonSchemaOf(operation.input.omit(inPath as never), "input");
  if (Object.keys(schema.properties ?? {}).length === 0) return undefined;
  return {
    description: `Up to ${describeSize(bodyLimitOf(operation))}.`,
    required: schema.required !== undefined,
    content: { "application/json": { schema } },
  };
}

function contentOf(output: z.ZodType): object {
  if (!(output instanceof z.ZodFile))
    return { "application/json": { schema: jsonSchemaOf(output, "output") } };
  const { anyOf, ...only } = jsonSchemaOf(output, "output");
  return Object.fromEntries(
    (anyOf ?? [only]).map((file) => [(file as JsonSchema).contentMediaType, {}]),
  );
}

function refusal(description: string): object {
  const schema = { $ref: "#/components/schemas/Problem" };
  return { description, content: { "application/problem+json": { schema } } };
}

function describeOperation(operationId: string, operation: Operation): object {
  const { tag, summary, description, permission, output, errors = {} } = operation;
  return {
    operationId,
    tags: [tag],
    summary,
    description,
    security:
      permission === "public" ? [] : [{ token: permission === "signed-in" ? [] : [permission] }],
    parameters: parametersOf(operation),
    requestBody: requestBodyOf(operation),
    responses: {
      200: { description: "Done.", content: contentOf(output) },
      ...Object.fromEntries(
        Object.entries(errors).map(([status, text]) => [status, refusal(text)]),
      ),
      default: refusal("Any other refusal or failure."),
    },
  };
}

export function createOpenApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const [id, operation] of OPERATIONS) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method.toLowerCase()]: describeOperation(id, operation),
    };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Toolcharter",
      version: manifest.version,
      description: manifest.description,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: "/" }],
    tags: [...new Set([...OPERATIONS.values()].map(({ tag }) => tag))].map((name) => ({ name })),
    paths,
    components: {
      schemas: { Problem: jsonSchemaOf(problem, "output") },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
