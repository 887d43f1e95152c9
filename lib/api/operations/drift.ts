import { z } from "zod";
import { defineOperation } from "./define.ts";
import { timestamp } from "./fields.ts";
import { lookupName, plainText, toolDifference, verbatim, verdict } from "./registry-shapes.ts";

const place = { server: lookupName, environment: lookupName.default("production") };

const driftSummary = z.object({
  server: z.string(),
  environment: z.string(),
  url: z.string().nullable(),
  state: z.enum(["unchecked", "in-sync", "drifted", "unreachable"]),
  source: z.enum(["schedule", "manual", "cli"]).nullable(),
  checkedAt: timestamp.nullable(),
  release: z.number().nullable().describe("The release that it was compared with."),
  verdict: verdict.nullable(),
  counts: z.object({ added: z.number(), removed: z.number(), changed: z.number() }),
  error: z.string().nullable(),
});

const driftReport = driftSummary.extend({ tools: z.array(toolDifference) });

export const listDrift = defineOperation({
  method: "GET",
  path: "/api/v1/drift",
  tag: "Drift",
  summary: "List the drift status of every server that has a live URL or a report",
  permission: "registry:read",
  input: z.object({ server: lookupName.optional() }),
  output: z.object({ statuses: z.array(driftSummary) }),
});

export const getDrift = defineOperation({
  method: "GET",
  path: "/api/v1/drift/{server}",
  tag: "Drift",
  summary: "Read how a live server differs from what is approved",
  permission: "registry:read",
  input: z.object(place),
  output: driftReport,
});

export const checkDrift = defineOperation({
  method: "POST",
  path: "/api/v1/drift/{server}/check",
  tag: "Drift",
  summary: "List a server's tools at its live URL now, and compare them",
  permission: "changes:write",
  input: z.object(place),
  output: driftReport,
  errors: { 409: "The server has no live URL in that environment." },
});

export const reportDrift = defineOperation({
  method: "POST",
  path: "/api/v1/drift/{server}/report",
  tag: "Drift",
  summary: "Compare and record tools that the caller listed, such as a stdio server's",
  permission: "changes:write",
  input: z.object({
    ...place,
    tools: z.array(verbatim("A tool as the server listed it.")).optional(),
    error: plainText(2000).optional().describe("In place of `tools`: why it was unreachable."),
  }),
  output: driftReport,
});

export const adoptDrift = defineOperation({
  method: "POST",
  path: "/api/v1/drift/{server}/change",
  tag: "Drift",
  summary: "Open a change request that adopts what the live server lists",
  permission: "changes:write",
  input: z.object(place),
  output: z.object({ changeRequest: z.number().nullable() }),
  errors: { 409: "The last check found no drift." },
});
