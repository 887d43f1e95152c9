import { z } from "zod";
import { defineOperation } from "./define.ts";
import { importNote, manifestName, plainText } from "./registry-shapes.ts";

const source = {
  server: manifestName.describe("The server to import into. It is created if need be."),
  text: z.string().optional().describe("A tools/list result, provider definitions or OpenAPI."),
  url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("In place of `text`: a live MCP server."),
  headers: z
    .record(z.string(), z.string())
    .optional()
    .describe("Sent to `url` for this call, and never stored."),
  operations: z.array(z.string()).optional().describe("The OpenAPI operations to take, by id."),
};

const notes = { notices: z.array(importNote), rejected: z.array(importNote) };

const errors = {
  403: "The URL's host is not allowed.",
  422: "The text cannot be read (with `line` and `column` where known), or the server not reached.",
};

export const previewImport = defineOperation({
  method: "POST",
  path: "/api/v1/imports/preview",
  tag: "Import",
  summary: "See what an import would bring, changing nothing",
  permission: "changes:write",
  input: z.object(source),
  output: z.object({
    isNewServer: z.boolean(),
    tools: z.array(
      z.object({
        name: z.string(),
        description: z.string(),
        status: z.enum(["added", "changed", "unchanged"]),
      }),
    ),
    missing: z.array(z.string()).describe("Published tools that the source lacks."),
    types: z.array(z.string()).describe("Shared types that come with it."),
    operations: z
      .array(
        z.object({
          id: z.string(),
          method: z.string(),
          path: z.string(),
          summary: z.string().optional(),
        }),
      )
      .nullable()
      .describe("Every operation of an OpenAPI document; null for other sources."),
    ...notes,
  }),
  errors,
});

export const importTools = defineOperation({
  method: "POST",
  path: "/api/v1/imports",
  tag: "Import",
  summary: "Open a change request from tool definitions or a live server",
  description: "A published tool keeps its examples, prompts, errors, policy and deprecation.",
  permission: "changes:write",
  input: z.object({
    ...source,
    tools: z.array(z.string()).optional().describe("Take only these, by name."),
    prune: z.boolean().default(false).describe("Delete the published tools that the source lacks."),
    title: plainText(200).trim().min(1).optional(),
    draft: z.boolean().default(false),
  }),
  output: z.object({
    changeRequest: z.number().nullable().describe("Null when nothing changed."),
    toolCount: z.number(),
    ...notes,
  }),
  errors,
});
