import { z } from "zod";
import { behindKeys, blocker, changeItem, checkOutcome, proposalFields } from "./change-shapes.ts";
import { defineOperation } from "./define.ts";
import { noInput } from "./fields.ts";
import { baselineToken, lookupName, subjectFields, verbatim, verdict } from "./registry-shapes.ts";

export const getSnapshot = defineOperation({
  method: "GET",
  path: "/api/v1/snapshot",
  tag: "Folders",
  summary: "Read everything that is published, as of one release, with baselines",
  permission: "registry:read",
  input: z.object({ server: lookupName.optional().describe("Only this server, and the types.") }),
  output: z.object({
    release: z.number(),
    documents: z.array(
      z.object({
        ...subjectFields,
        version: z.string(),
        baseline: baselineToken,
        document: verbatim("The contract, schema, toolset, settings or owners."),
      }),
    ),
  }),
});

export const checkEdits = defineOperation({
  method: "POST",
  path: "/api/v1/check",
  tag: "Folders",
  summary: "Run a change request's checks on edits, storing nothing",
  description: "It passes when nothing changes, or when exactly this change is approved.",
  permission: "registry:read",
  input: z.object(proposalFields),
  output: z.object({
    passed: z.boolean(),
    verdict,
    changeRequest: z.number().nullable().describe("The request that holds exactly this change."),
    checkResults: z.array(checkOutcome),
    items: z.array(changeItem),
    blockers: z.array(blocker),
    behind: behindKeys,
  }),
});

export const loadExample = defineOperation({
  method: "POST",
  path: "/api/v1/example-workspace",
  tag: "Folders",
  summary: "Fill an empty registry with the example bank and shop",
  permission: "admin",
  input: noInput,
  output: z.object({
    servers: z.array(z.string()).describe("Those published. None when approval is needed first."),
    changeRequest: z.number().describe("The request that is left open."),
  }),
  errors: { 409: "The registry is not empty." },
});
