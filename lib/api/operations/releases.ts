import { z } from "zod";
import { defineOperation } from "./define.ts";
import { memberReference, timestamp } from "./fields.ts";
import {
  lookupName,
  paging,
  reasonText,
  subjectFields,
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
  actor: memberReference,
  approvers: z.array(memberReference),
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
        approvers: z.array(memberReference),
        publishedAlone: z.boolean(),
      }),
    ),
  }),
  errors: { 404: "Nothing was served under that name then." },
});
