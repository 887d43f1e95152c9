import { z } from "zod";
import {
  behindKeys,
  CHANGE_STATUSES,
  changeDetail,
  changeItemDetail,
  changeSummary,
  editFields,
  proposalFields,
} from "./change-shapes.ts";
import { defineOperation } from "./define.ts";
import {
  baselineToken,
  lookupKey,
  lookupName,
  paging,
  plainText,
  reasonText,
  verbatim,
  wholeNumber,
} from "./registry-shapes.ts";

const number = wholeNumber(1);
const title = plainText(200).trim().min(1);
const description = plainText(20_000);
const ENDED = "The change request is published or closed.";

export const createChange = defineOperation({
  method: "POST",
  path: "/api/v1/changes",
  tag: "Change requests",
  summary: "Open a change request, or start a draft",
  description:
    "Edits that change nothing are dropped. A draft is created whatever it holds. Otherwise, " +
    "the same edits sent again by the same person return the request that is already open.",
  permission: "changes:write",
  input: z.object({
    title: title.optional(),
    description: description.default(""),
    draft: z.boolean().default(false),
    ...proposalFields,
  }),
  output: z.object({
    changeRequest: z.number().nullable().describe("Null when nothing changed."),
    revision: z.number().describe("The revision of the request, and of each of its edits."),
    editCount: z.number(),
    behind: behindKeys,
  }),
  errors: {
    409: "An edit conflicts with what was published since its baseline.",
    422: "An edit is not valid. `errors` holds the pointers.",
  },
});

export const listChanges = defineOperation({
  method: "GET",
  path: "/api/v1/changes",
  tag: "Change requests",
  summary: "List change requests, newest first",
  permission: "registry:read",
  input: z.object({
    status: z
      .enum([...CHANGE_STATUSES, "active"])
      .optional()
      .describe('"active" is all that is neither published nor closed.'),
    view: z.enum(["inbox", "mine"]).optional().describe("What waits for my review; what I edited."),
    server: lookupName.optional(),
    q: plainText(200).optional().describe("Part of the title."),
    ...paging(50),
  }),
  output: z.object({ total: z.number(), changes: z.array(changeSummary) }),
});

export const getChange = defineOperation({
  method: "GET",
  path: "/api/v1/changes/{number}",
  tag: "Change requests",
  summary: "Read a change request: items, checks, reviews and blockers",
  permission: "registry:read",
  input: z.object({
    number,
    wait: wholeNumber(0, 60).default(0).describe("Seconds to wait for running checks."),
  }),
  output: changeDetail,
});

export const getChangeItem = defineOperation({
  method: "GET",
  path: "/api/v1/changes/{number}/item",
  tag: "Change requests",
  summary: "Read one item's documents, changes and findings in full",
  permission: "registry:read",
  input: z.object({ number, key: lookupKey }),
  output: changeItemDetail,
});

export const updateChange = defineOperation({
  method: "PATCH",
  path: "/api/v1/changes/{number}",
  tag: "Change requests",
  summary: "Retitle a change request, ask for review, close it or reopen it",
  permission: "changes:write",
  input: z.object({
    number,
    title: title.optional(),
    description: description.optional(),
    state: z.enum(["draft", "open", "closed"]).optional(),
  }),
  output: changeDetail,
  errors: { 409: "The change request is published." },
});

export const getDraft = defineOperation({
  method: "GET",
  path: "/api/v1/draft",
  tag: "Change requests",
  summary: "Open something for editing: what is published, and any edit under way",
  description: "Without `change`, finds the caller's newest draft that edits it.",
  permission: "registry:read",
  input: z.object({ key: lookupKey, change: number.optional() }),
  output: z.object({
    published: z
      .object({ document: verbatim("As published."), version: z.string(), baseline: baselineToken })
      .nullable(),
    change: z
      .object({
        number: z.number(),
        title: z.string(),
        state: z.enum(["draft", "open", "published", "closed"]),
      })
      .nullable(),
    edit: z
      .object({
        text: z.string().nullable().describe("As last saved. Null for a deletion."),
        revision: z.number(),
        baselineMoved: z.boolean(),
      })
      .nullable(),
  }),
});

export const saveEdit = defineOperation({
  method: "PUT",
  path: "/api/v1/changes/{number}/edit",
  tag: "Change requests",
  summary: "Save one edit, unless someone has saved it since",
  description:
    "An edit keeps its baseline until one is sent. To resolve a conflict, save the resolved " +
    "document with the baseline of what is published now.",
  permission: "changes:write",
  input: z.object({
    number,
    ...editFields,
    revision: wholeNumber().describe("The edit's revision as last seen; 0 to add it."),
    replaces: lookupKey.optional().describe("The key of an edit to drop, when it is renamed."),
  }),
  output: z.object({ key: z.string(), revision: z.number() }),
  errors: { 409: `The code "stale-revision" says that it was saved elsewhere. ${ENDED}` },
});

export const discardEdit = defineOperation({
  method: "DELETE",
  path: "/api/v1/changes/{number}/edit",
  tag: "Change requests",
  summary: "Take one edit out of a change request",
  permission: "changes:write",
  input: z.object({ number, key: lookupKey, revision: wholeNumber() }),
  output: z.object({ editCount: z.number() }),
  errors: { 409: `It was saved elsewhere. ${ENDED}` },
});

export const replaceEdits = defineOperation({
  method: "PUT",
  path: "/api/v1/changes/{number}/edits",
  tag: "Change requests",
  summary: "Replace all the edits of a change request",
  permission: "changes:write",
  input: z.object({
    number,
    revision: wholeNumber().describe("The request's revision as last seen."),
    ...proposalFields,
  }),
  output: createChange.output,
  errors: { ...createChange.errors, 409: `An edit conflicts, or one was saved since. ${ENDED}` },
});

export const rerunChecks = defineOperation({
  method: "POST",
  path: "/api/v1/changes/{number}/checks",
  tag: "Change requests",
  summary: "Start again checks that did not finish",
  permission: "changes:write",
  input: z.object({ number }),
  output: changeDetail,
});

export const publishChange = defineOperation({
  method: "POST",
  path: "/api/v1/changes/{number}/publish",
  tag: "Change requests",
  summary: "Publish a change request to the first environment",
  description: "Waits for running checks. Publishing again returns the same release.",
  permission: "changes:publish",
  input: z.object({
    number,
    acceptBreaking: reasonText.optional().describe("Why a breaking or unknown change may go out."),
    stamp: z.string().optional().describe("Refuse if the request has moved on from this stamp."),
  }),
  output: z.object({
    release: z.number(),
    environment: z.string(),
    manifests: z.array(z.string()),
    wasAlreadyPublished: z.boolean(),
  }),
  errors: { 409: "It is blocked. `blockers` says why, and `items` holds the witnesses." },
});
