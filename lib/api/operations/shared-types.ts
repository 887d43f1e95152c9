import { z } from "zod";
import { defineOperation } from "./define.ts";
import { noInput, timestamp } from "./fields.ts";
import {
  baselineToken,
  lookupName,
  manifestName,
  paging,
  pendingChange,
  schemaDocument,
  sharedDocument,
  versionSummary,
  wholeNumber,
} from "./registry-shapes.ts";

export const listTypes = defineOperation({
  method: "GET",
  path: "/api/v1/types",
  tag: "Shared types",
  summary: "List shared types",
  permission: "registry:read",
  input: noInput,
  output: z.object({
    types: z.array(
      z.object({
        name: z.string(),
        version: z.string(),
        schema: schemaDocument,
        owners: z.array(z.string()),
        toolCount: z.number().describe("Direct and indirect users."),
        servers: z.array(z.string()),
        publishedAt: timestamp,
      }),
    ),
  }),
});

export const getSharedDefinitions = defineOperation({
  method: "GET",
  path: "/api/v1/shared",
  tag: "Shared types",
  summary: "Read every current type, as shared.json",
  permission: "registry:read",
  input: z.object({
    change: wholeNumber(1).optional().describe("Apply this change request's edits to them."),
  }),
  output: sharedDocument,
});

const dependent = z.object({
  key: z.string(),
  kind: z.enum(["tool", "type"]),
  server: z.string().optional(),
  name: z.string(),
  version: z.string(),
  owners: z.array(z.string()),
  isDirect: z.boolean(),
  sides: z.array(z.enum(["input", "output"])).describe("Where a tool uses it."),
  pinnedVersion: z.string().describe("Older than the current one after a rollback."),
});
export type Dependent = z.output<typeof dependent>;

export const getType = defineOperation({
  method: "GET",
  path: "/api/v1/types/{name}",
  tag: "Shared types",
  summary: "Read a type, with its history and every dependent",
  permission: "registry:read",
  input: z.object({
    name: lookupName,
    version: lookupName.optional().describe("A semantic version or a digest."),
  }),
  output: versionSummary.extend({
    name: z.string(),
    schema: schemaDocument,
    baseline: baselineToken,
    shared: sharedDocument.describe("This type and those that it uses, as pinned."),
    owners: z.array(z.string()),
    currentVersion: z.string().nullable(),
    history: z.array(versionSummary),
    dependents: z.array(dependent),
    edges: z
      .array(z.object({ from: z.string(), to: z.string() }))
      .describe("By key, from a user to a type that it names itself."),
    pendingChanges: z.array(pendingChange),
  }),
  errors: { 404: "No such type or version was ever published." },
});

const use = z.object({
  server: z.string(),
  tool: z.string(),
  pointer: z.string(),
  description: z.string().optional(),
});

const duplicateCluster = z.object({
  id: z.string(),
  name: z.string().describe("A name for the type."),
  toolCount: z.number(),
  variants: z
    .array(
      z.object({
        id: z.string(),
        schema: schemaDocument,
        uses: z.array(use),
        differences: z.array(z.string()),
      }),
    )
    .describe("The commonest shape first; the others have drifted from it."),
});
export type DuplicateCluster = z.output<typeof duplicateCluster>;

export const findDuplicates = defineOperation({
  method: "GET",
  path: "/api/v1/duplicates",
  tag: "Shared types",
  summary: "Find inline shapes that several tools repeat, and copies that have drifted",
  permission: "registry:read",
  input: z.object({ server: lookupName.optional(), ...paging(50) }),
  output: z.object({ total: z.number(), clusters: z.array(duplicateCluster) }),
});

export const extractType = defineOperation({
  method: "POST",
  path: "/api/v1/duplicates/extract",
  tag: "Shared types",
  summary: "Open a change request that extracts a type and rewrites its users",
  permission: "changes:write",
  input: z.object({
    name: manifestName.describe("The new type's name."),
    variantId: z.string().describe("The shape to extract. Copies that differ are left alone."),
    server: lookupName.optional().describe("Rewrite only this server's tools."),
    draft: z.boolean().default(false),
  }),
  output: z.object({ changeRequest: z.number(), toolCount: z.number() }),
  errors: { 409: "The name is taken.", 404: "No tool holds that shape any more." },
});
