import { z } from "zod";
import { LINT_SEVERITIES } from "../../engine/lint/types.ts";
import { changeSummary } from "./change-shapes.ts";
import { defineOperation } from "./define.ts";
import { noInput, timestamp } from "./fields.ts";
import {
  baselineToken,
  contractDocument,
  lintCounts,
  lintFinding,
  lookupKey,
  lookupName,
  paging,
  pendingChange,
  schemaChange,
  servedRelease,
  serverSettings,
  sharedDocument,
  verbatim,
  verdict,
  versionSummary,
} from "./registry-shapes.ts";
import { releaseSummary } from "./releases.ts";

const toolSummary = z.object({
  server: z.string(),
  name: z.string(),
  title: z.string().optional(),
  description: z.string().describe("Its opening, cut short."),
  version: z.string(),
  effect: z.enum(["read-only", "destructive", "writes", "undeclared"]),
  isDeprecated: z.boolean(),
  parameterCount: z.number(),
  types: z.array(z.string()),
  lint: lintCounts,
  publishedAt: timestamp,
});
export type ToolSummary = z.output<typeof toolSummary>;

export const searchTools = defineOperation({
  method: "GET",
  path: "/api/v1/tools",
  tag: "Catalogue",
  summary: "Search published tools by name, description and parameters",
  description: "Every word must begin a word of the tool. Matches in names come first.",
  permission: "registry:read",
  input: z.object({
    q: z.string().max(200).optional(),
    server: z.string().optional(),
    type: z.string().optional().describe("Only tools that use this shared type."),
    effect: toolSummary.shape.effect.optional(),
    deprecated: z.boolean().optional(),
    lint: z.enum(LINT_SEVERITIES).optional().describe("Only tools with such a finding."),
    ...paging(50),
  }),
  output: z.object({ total: z.number(), tools: z.array(toolSummary) }),
});

const serverSummary = z.object({
  name: z.string(),
  settings: serverSettings,
  toolCount: z.number(),
  lint: lintCounts,
  environments: z.array(servedRelease),
});
export type ServerSummary = z.output<typeof serverSummary>;

export const listServers = defineOperation({
  method: "GET",
  path: "/api/v1/servers",
  tag: "Catalogue",
  summary: "List published servers",
  permission: "registry:read",
  input: noInput,
  output: z.object({ servers: z.array(serverSummary) }),
});

export const getServer = defineOperation({
  method: "GET",
  path: "/api/v1/servers/{server}",
  tag: "Catalogue",
  summary: "Read a server's settings and what each environment serves",
  permission: "registry:read",
  input: z.object({ server: lookupName }),
  output: serverSummary.extend({
    baseline: baselineToken,
    pendingChanges: z.array(pendingChange),
  }),
  errors: { 404: "No such server is published." },
});

export const getTool = defineOperation({
  method: "GET",
  path: "/api/v1/servers/{server}/tools/{tool}",
  tag: "Catalogue",
  summary: "Read a contract, at its current version or any other, with its history",
  description: "A deleted tool stays readable, at its last version.",
  permission: "registry:read",
  input: z.object({
    server: lookupName,
    tool: lookupName,
    version: lookupName.optional().describe("A semantic version or a digest."),
  }),
  output: versionSummary.extend({
    server: z.string(),
    name: z.string(),
    contract: contractDocument,
    baseline: baselineToken,
    shared: sharedDocument.describe("The types that it uses, as pinned."),
    settings: serverSettings,
    findings: z
      .array(lintFinding)
      .describe("Its own, as found when it was published, then those about its server now."),
    currentVersion: z.string().nullable().describe("Null once the tool is deleted."),
    history: z.array(versionSummary).describe("Newest first."),
    served: z.array(z.object({ environment: z.string(), version: z.string().nullable() })),
    toolsets: z.array(z.string()),
    pendingChanges: z.array(pendingChange),
  }),
  errors: { 404: "No such tool or version was ever published." },
});

const comparedVersion = z.object({
  version: z.string(),
  document: verbatim("The contract, type, toolset or settings."),
  shared: sharedDocument,
});

export const compareVersions = defineOperation({
  method: "GET",
  path: "/api/v1/compare",
  tag: "Catalogue",
  summary: "Compare any two versions of a tool, type, toolset or server's settings",
  permission: "registry:read",
  input: z.object({
    key: lookupKey.describe(`Such as "tool:shop/get_order" or "type:Money".`),
    from: lookupName,
    to: lookupName,
  }),
  output: z.object({
    verdict,
    changes: z.array(schemaChange),
    before: comparedVersion,
    after: comparedVersion,
  }),
  errors: { 404: "One of the versions does not exist." },
});

export const getOverview = defineOperation({
  method: "GET",
  path: "/api/v1/overview",
  tag: "Catalogue",
  summary: "See what needs attention: reviews, lint debt and sunsets",
  description: "Drift has an operation of its own.",
  permission: "registry:read",
  input: noInput,
  output: z.object({
    counts: z.object({
      servers: z.number(),
      tools: z.number(),
      types: z.number(),
      toolsets: z.number(),
      openChanges: z.number().describe("Drafts included."),
    }),
    waitingForMe: z.array(changeSummary),
    readyToPublish: z.array(changeSummary),
    mine: z.array(changeSummary),
    lintDebt: z.object({
      total: lintCounts,
      servers: z.array(lintCounts.extend({ server: z.string() })).describe("Worst first."),
      rules: z.array(z.object({ rule: z.string(), count: z.number() })),
    }),
    sunsets: z.array(z.object({ server: z.string(), tool: z.string(), sunset: z.string() })),
    recentReleases: z.array(releaseSummary),
  }),
});
