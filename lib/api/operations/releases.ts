import { z } from "zod";
import { defineOperation } from "./define.ts";
import {
  lookupName,
  paging,
  person,
  reasonText,
  subjectFields,
  timestamp,
  toolDifference,
  verdict,
  wholeNumber,
} from "./registry-shapes.ts";

const number = wholeNumber(1);

export const releaseSummary = z.object({
  number: z.number(),
  kind: z
    .enum(["publish", "promote", "rollback", "stage"])
    .describe('"stage" fills an environment that was just added.'),
  environment: z.string(),
  title: z.string(),
  manifests: z.array(z.string()).describe("The servers and toolsets whose manifests it changed."),
  changeRequest: z.number().nullable(),
  source: z.number().nullable().describe("The release that was promoted or restored."),
  reason: z.string().nullable(),
  actor: person,
  approvers: z.array(person),
  publishedAlone: z.boolean(),
  createdAt: timestamp,
});
export type ReleaseSummary = z.output<typeof releaseSummary>;

export const listReleases = defineOperation({
  method: "GET",
  path: "/api/v1/releases",
  tag: "Releases",
  summary: "List releases, newest first",
  permission: "registry:read",
  input: z.object({
    name: lookupName.optional().describe("A server or toolset."),
    environment: lookupName.optional(),
    ...paging(50),
  }),
  output: z.object({ total: z.number(), releases: z.array(releaseSummary) }),
});

export const getRelease = defineOperation({
  method: "GET",
  path: "/api/v1/releases/{number}",
  tag: "Releases",
  summary: "Read a release, with the versions that it put in service",
  permission: "registry:read",
  input: z.object({ number }),
  output: releaseSummary.extend({
    items: z.array(z.object({ ...subjectFields, version: z.string().nullable() })),
    nextEnvironment: z.string().nullable().describe("Where promoting it leads."),
    promotedAs: z.number().nullable(),
  }),
});

const releasePreview = z.object({
  environment: z.string(),
  verdict,
  manifests: z.array(z.object({ name: z.string(), verdict, tools: z.array(toolDifference) })),
  warnings: z.array(z.string()),
  stamp: z.string().describe("Send it back to act on exactly this difference."),
});
export type ReleasePreview = z.output<typeof releasePreview>;

const releaseOutcome = z.object({
  release: z.number().nullable().describe("Null when the environment already serves this."),
  environment: z.string(),
  manifests: z.array(z.string()),
});
export type ReleaseOutcome = z.output<typeof releaseOutcome>;

const stamp = z.string().optional().describe("From the preview; refuse if it no longer holds.");
const promotionErrors = { 409: "It is in the last environment, was rolled back, or is outdated." };

export const previewPromotion = defineOperation({
  method: "GET",
  path: "/api/v1/releases/{number}/promotion",
  tag: "Releases",
  summary: "See what promoting a release would change in the next environment",
  permission: "registry:read",
  input: z.object({ number }),
  output: releasePreview,
  errors: promotionErrors,
});

export const promoteRelease = defineOperation({
  method: "POST",
  path: "/api/v1/releases/{number}/promotion",
  tag: "Releases",
  summary: "Serve a release's servers and toolsets in the next environment",
  permission: "releases:manage",
  input: z.object({ number, stamp }),
  output: releaseOutcome,
  errors: promotionErrors,
});

const rollbackTarget = z.object({
  undo: number.optional().describe("Take all that this release changed back to just before it."),
  name: lookupName.optional().describe("In place of `undo`: one server or toolset."),
  environment: lookupName.default("production").describe("With `name`."),
  to: number.optional().describe("With `name`: the release to restore; by default the previous."),
});
export type RollbackTarget = z.output<typeof rollbackTarget>;

const rollbackErrors = { 409: "The environment never served that content." };

export const previewRollback = defineOperation({
  method: "GET",
  path: "/api/v1/rollback",
  tag: "Releases",
  summary: "See what a rollback would change",
  permission: "registry:read",
  input: rollbackTarget,
  output: releasePreview,
  errors: rollbackErrors,
});

export const rollBack = defineOperation({
  method: "POST",
  path: "/api/v1/rollback",
  tag: "Releases",
  summary: "Serve earlier content again, as a new release",
  permission: "releases:manage",
  input: rollbackTarget.extend({ reason: reasonText, stamp }),
  output: releaseOutcome,
  errors: rollbackErrors,
});

export const getServedAt = defineOperation({
  method: "GET",
  path: "/api/v1/served/{name}",
  tag: "Releases",
  summary: "See what agents were served at a given time, and who approved each tool",
  description: "The manifest route gives the content, with `release` set to the number found here.",
  permission: "registry:read",
  input: z.object({
    name: lookupName,
    environment: lookupName.default("production"),
    at: z.iso.datetime({ offset: true }).optional().describe("By default, now."),
  }),
  output: z.object({
    release: releaseSummary,
    until: timestamp.nullable(),
    tools: z.array(
      z.object({
        server: z.string(),
        name: z.string(),
        version: z.string(),
        digest: z.string(),
        changeRequest: z.number(),
        approvers: z.array(person),
        publishedAlone: z.boolean(),
      }),
    ),
  }),
  errors: { 404: "Nothing was served under that name then." },
});

const environmentList = z.object({
  environments: z.array(z.string()).describe('In order of promotion; "production" is last.'),
});

export const listEnvironments = defineOperation({
  method: "GET",
  path: "/api/v1/environments",
  tag: "Releases",
  summary: "List environments",
  permission: "registry:read",
  input: z.object({}),
  output: environmentList,
});

export const setEnvironments = defineOperation({
  method: "PUT",
  path: "/api/v1/environments",
  tag: "Releases",
  summary: "Put stages before production, or remove them",
  description: "A new stage starts with what its neighbour serves.",
  permission: "admin",
  input: z.object({
    environments: z
      .array(z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "Use lower-case letters, digits and -."))
      .max(8)
      .refine((names) => names.at(-1) === "production", 'The last must be "production".')
      .refine((names) => new Set(names).size === names.length, "Name each environment once."),
  }),
  output: environmentList,
  errors: { 409: "The first stage holds content that was not promoted." },
});
