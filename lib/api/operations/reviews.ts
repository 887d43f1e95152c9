import { z } from "zod";
import { changeDetail, REVIEW_DECISIONS } from "./change-shapes.ts";
import { defineOperation } from "./define.ts";
import { memberReference, timestamp } from "./fields.ts";
import { lookupKey, plainText, wholeNumber } from "./registry-shapes.ts";

const number = wholeNumber(1);
const commentBody = plainText(20_000).trim().min(1);

const newComment = z.object({
  key: lookupKey.optional().describe("The item; omit it to comment on the whole request."),
  pointer: plainText(2000).default("").describe("The place in the item's document."),
  side: z.enum(["before", "after"]).default("after"),
  body: commentBody,
});
export type NewComment = z.output<typeof newComment>;

const thread = z.object({
  id: z.number(),
  key: z.string().nullable(),
  pointer: z.string(),
  side: z.enum(["before", "after"]),
  excerpt: z.string().nullable().describe("The JSON at that place when the thread began."),
  isOutdated: z.boolean().describe("That place has been edited since."),
  resolvedBy: memberReference.nullable(),
  comments: z.array(
    z.object({ id: z.number(), author: memberReference, body: z.string(), createdAt: timestamp }),
  ),
});
export type Thread = z.output<typeof thread>;

export const submitReview = defineOperation({
  method: "POST",
  path: "/api/v1/changes/{number}/reviews",
  tag: "Review",
  summary: "Approve, request changes or comment, with a batch of anchored comments",
  description: "Waits for running checks.",
  permission: "changes:review",
  input: z.object({
    number,
    decision: z.enum(REVIEW_DECISIONS),
    body: plainText(20_000).default(""),
    stamp: z.string().optional().describe("Refuse if the request has moved on from this stamp."),
    comments: z.array(newComment).max(200).default([]),
  }),
  output: changeDetail,
  errors: {
    403: "The caller opened or edited this change request.",
    409: "It is not open, or it has changed since `stamp`.",
  },
});

export const listThreads = defineOperation({
  method: "GET",
  path: "/api/v1/changes/{number}/threads",
  tag: "Review",
  summary: "List a change request's threads",
  permission: "registry:read",
  input: z.object({ number }),
  output: z.object({ threads: z.array(thread) }),
});

export const startThread = defineOperation({
  method: "POST",
  path: "/api/v1/changes/{number}/threads",
  tag: "Review",
  summary: "Comment on a place, outside a review",
  description: "With a `key`, it waits for running checks.",
  permission: "changes:write",
  input: newComment.extend({ number }),
  output: thread,
});

export const updateThread = defineOperation({
  method: "PATCH",
  path: "/api/v1/changes/{number}/threads/{thread}",
  tag: "Review",
  summary: "Reply to a thread, resolve it or reopen it",
  permission: "changes:write",
  input: z.object({
    number,
    thread: wholeNumber(1),
    reply: commentBody.optional(),
    resolved: z.boolean().optional(),
  }),
  output: thread,
});
