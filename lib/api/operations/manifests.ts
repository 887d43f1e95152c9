import { z } from "zod";
import { EXPORT_TARGETS } from "../../engine/export/types.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { defineOperation } from "./define.ts";
import { lookupName, verbatim, wholeNumber } from "./registry-shapes.ts";

const address = {
  name: lookupName.describe("A server or toolset."),
  env: lookupName.default("production"),
  release: wholeNumber(1).optional().describe("Read it as it was at this release."),
};

export const getManifest = defineOperation({
  method: "GET",
  path: "/api/v1/manifests/{name}",
  tag: "Manifests",
  summary: "Read the published tools of a server or toolset",
  description:
    "Send the ETag in If-None-Match to get 304 when nothing changed. With `wait` too, the " +
    "answer is held until the next release or until that many seconds have passed.",
  permission: "manifests:read",
  input: z.object({
    ...address,
    target: z.enum(EXPORT_TARGETS).default("mcp"),
    strict: z.boolean().default(false),
    wait: wholeNumber(0, 300).default(0),
  }),
  output: z.object({
    name: z.string(),
    environment: z.string(),
    epoch: z.number(),
    release: z.number(),
    digest: z
      .string()
      .describe("SHA-256 over the RFC 8785 form of the MCP tools, less their version numbers."),
    tools: z.array(verbatim<JsonObject>("One tool, in the target's shape.")),
    exports: z
      .array(
        z.object({
          tool: z.string(),
          tokens: z.number(),
          losses: z.array(z.object({ pointer: z.string(), code: z.string(), message: z.string() })),
        }),
      )
      .optional()
      .describe('For targets other than "mcp": the cost and losses of each tool, in order.'),
  }),
  errors: { 404: "The environment has never served anything under that name." },
});

export const validatePayload = defineOperation({
  method: "POST",
  path: "/api/v1/manifests/{name}/tools/{tool}/validate",
  tag: "Manifests",
  summary: "Check a call's arguments, or its result, against a published tool",
  alsoInQuery: ["env", "release"],
  permission: "manifests:read",
  input: z.object({
    ...address,
    tool: lookupName,
    arguments: verbatim("The arguments of a call.").optional(),
    result: verbatim("In place of `arguments`: a structured result.").optional(),
  }),
  output: z.object({
    valid: z.boolean(),
    violations: z.array(
      z.looseObject({ pointer: z.string(), code: z.string(), message: z.string() }),
    ),
  }),
  errors: { 404: "The manifest has no such tool." },
});
