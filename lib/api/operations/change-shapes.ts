import { z } from "zod";
import { SUBJECT_KINDS } from "../../engine/contract/subject.ts";
import { memberReference, timestamp } from "./fields.ts";
import {
  baselineToken,
  lintFinding,
  lookupKey,
  lookupName,
  manifestName,
  schemaChange,
  sharedDocument,
  subjectFields,
  verbatim,
  verdict,
} from "./registry-shapes.ts";

export const editFields = {
  kind: z.enum(SUBJECT_KINDS),
  server: manifestName.optional().describe("The server of a tool. It is created if need be."),
  name: lookupName,
  document: verbatim(
    "The whole new contract, schema, toolset, server settings or {owners}. Null deletes it.",
  ).optional(),
  text: z
    .string()
    .optional()
    .describe("In place of `document`: an editor's text, which is kept even if it does not parse."),
  baseline: baselineToken
    .nullable()
    .optional()
    .describe(
      "What the edit started from; null if it did not exist. By default, what is published.",
    ),
};
export const edit = z.object(editFields);
export type Edit = z.output<typeof edit>;

export const MOST_EDITS = 20_000;
export const TOO_MANY_EDITS =
  "One change request takes 20,000 edits. Send fewer, such as one server's.";

const editList = z.array(edit).max(MOST_EDITS, TOO_MANY_EDITS);

const pruneScope = z
  .object({
    servers: z.array(manifestName).default([]),
    everything: z.boolean().default(false).describe("Also other servers, types and toolsets."),
    baselines: z
      .record(lookupKey, baselineToken)
      .optional()
      .describe("By key, what the folder held when it was pulled. Nothing newer is deleted."),
  })
  .describe("Delete whatever is published within this scope and is not among the edits.");
export type PruneScope = z.output<typeof pruneScope>;

export const pushedDigests = z
  .record(lookupKey, z.array(baselineToken))
  .describe(
    "By key, the digests of what the same folder has sent since its baseline. One that is now " +
      "published takes that baseline's place.",
  );
export type PushedDigests = z.output<typeof pushedDigests>;

/** The fields that stand for a whole file or folder. */
export const proposalFields = {
  edits: editList,
  prune: pruneScope.optional(),
  pushed: pushedDigests.optional(),
};

export const behindKeys = z
  .array(z.string())
  .describe("Untouched since their baseline, and newer here.");

export const CHANGE_STATUSES = [
  "draft",
  "open",
  "changes-requested",
  "approved",
  "published",
  "closed",
] as const;
export type ChangeStatus = (typeof CHANGE_STATUSES)[number];

export const changeSummary = z.object({
  number: z.number(),
  title: z.string(),
  status: z.enum(CHANGE_STATUSES),
  author: memberReference,
  createdAt: timestamp,
  proposedAt: timestamp.nullable().describe("When it was last put up for review, if ever."),
  updatedAt: timestamp,
  checks: z.enum(["running", "passed", "failed"]),
  verdict: verdict.nullable().describe("Null until the checks have finished."),
  itemCount: z.number(),
  servers: z.array(z.string()),
  approvals: z.object({ given: z.number(), required: z.number() }),
  waitsForMe: z.boolean(),
  release: z.number().nullable(),
});
export type ChangeSummary = z.output<typeof changeSummary>;

export const CHECK_NAMES = ["validity", "examples", "lint", "compatibility", "export"] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

export const checkOutcome = z.object({
  name: z.enum(CHECK_NAMES),
  status: z.enum(["running", "passed", "warning", "failed", "unfinished"]),
  summary: z.string(),
});
export type CheckOutcome = z.output<typeof checkOutcome>;

/** Something that must be mended before publishing. */
const itemProblem = z.object({
  check: z.enum(CHECK_NAMES),
  pointer: z.string(),
  message: z.string(),
});
export type ItemProblem = z.output<typeof itemProblem>;

export const changeItem = z.object({
  ...subjectFields,
  action: z
    .enum(["added", "changed", "removed", "affected"])
    .describe('"affected" is a dependent that changes only through a shared type.'),
  verdict,
  version: z.string().nullable(),
  nextVersion: z.string().nullable(),
  via: z.array(z.string()).describe("The shared types that change under it."),
  owners: z.array(z.string()),
  changes: z.array(schemaChange).describe("The worst five, without word-level diffs."),
  changeCount: z.number(),
  problems: z.array(itemProblem).describe("The first five."),
  problemCount: z.number(),
  newFindingCount: z.number(),
  baselineMoved: z.boolean().describe("Another version was published since the edit began."),
  conflicts: z.array(z.string()).describe("The places that both changed."),
  fingerprint: z.string().describe("Changes with either side's content. Key viewed marks by it."),
});
export type ChangeItem = z.output<typeof changeItem>;

export const changeItemDetail = changeItem.extend({
  changes: z.array(schemaChange),
  problems: z.array(itemProblem),
  findings: z.array(lintFinding.extend({ isNew: z.boolean() })),
  examples: z.array(
    z.object({ name: z.string(), passed: z.boolean(), message: z.string().optional() }),
  ),
  exportLosses: z.array(z.object({ target: z.string(), count: z.number() })),
  before: verbatim("The published document; null if there is none."),
  after: verbatim("What would be published; null if removed. In a conflict, this request's side."),
  beforeShared: sharedDocument,
  afterShared: sharedDocument,
  original: verbatim("What the edit began from, when the baseline has moved.").optional(),
  baseline: baselineToken.nullable().describe("Of `before`. Save with it to resolve a conflict."),
  revision: z.number().describe("The edit's revision; 0 for a dependent."),
});
export type ChangeItemDetail = z.output<typeof changeItemDetail>;

export const blocker = z.object({
  code: z.enum([
    "draft",
    "closed",
    "empty",
    "checks-running",
    "checks-unfinished",
    "conflict",
    "check-failed",
    "changes-requested",
    "approvals",
    "owner-approval",
    "breaking-reason",
  ]),
  message: z.string(),
  keys: z.array(z.string()).describe("The first items concerned."),
});
export type Blocker = z.output<typeof blocker>;

export const REVIEW_DECISIONS = ["approve", "request-changes", "comment"] as const;
export type ReviewDecision = (typeof REVIEW_DECISIONS)[number];

const review = z.object({
  id: z.number(),
  reviewer: memberReference,
  decision: z.enum(REVIEW_DECISIONS),
  body: z.string(),
  createdAt: timestamp,
  lapsed: z.string().nullable().describe("Why this decision no longer counts."),
});
export type Review = z.output<typeof review>;

const ownerRequirement = z.object({
  keys: z.array(z.string()).describe("The servers and types that have these owners."),
  owners: z.array(z.string()),
  eligible: z.array(memberReference).describe("Who can meet it."),
  isFallback: z.boolean().describe("No owner may approve this request, so any reviewer stands in."),
  approvedBy: z.array(memberReference),
});
export type OwnerRequirement = z.output<typeof ownerRequirement>;

export const changeDetail = changeSummary.extend({
  description: z.string(),
  revision: z.number().describe("Rises with every saved edit."),
  stamp: z.string().nullable().describe("Names the content and baseline shown. Review with it."),
  baselineRelease: z.number().nullable().describe("The newest release that it is compared with."),
  editors: z.array(memberReference),
  checkResults: z.array(checkOutcome),
  items: z.array(changeItem).describe("Worst first. While checks run, from the run before."),
  reviews: z.array(review),
  requiredOwners: z.array(ownerRequirement),
  blockers: z.array(blocker).describe('A "breaking-reason" is met by publishing with a reason.'),
  breakingReason: z.string().nullable(),
  publishedBy: memberReference.nullable(),
  viewer: z.object({
    mayEdit: z.boolean(),
    mayApprove: z.boolean(),
    whyNotApprove: z.string().nullable(),
    mayPublish: z.boolean().describe("Has the permission; blockers still apply."),
    publishesAlone: z.boolean(),
  }),
});
export type ChangeDetail = z.output<typeof changeDetail>;
