import { z } from "zod";
import { defineOperation } from "./define.ts";
import { jsonDocument, memberReference, timestamp } from "./fields.ts";

const tag = "Audit";

const auditEvent = z.object({
  id: z.string(),
  at: timestamp,
  action: z.string().describe('Such as "change.published".'),
  subject: z.string().describe('Such as "change:12".'),
  summary: z.string(),
  actor: memberReference.nullable().describe("Null for the registry itself, or its machine."),
  token: z.string().nullable().describe("The name of the token that was used."),
  details: jsonDocument("Depends on the action."),
});
export type AuditEvent = z.output<typeof auditEvent>;

const toTheMinute = z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute });
const moment = z.union(
  [timestamp, toTheMinute, z.iso.date()],
  "Expected a date or an ISO 8601 time with its zone.",
);

const auditFilter = z.object({
  query: z.string().max(200).optional().describe("Words that must all appear in the event."),
  action: z.string().max(100).optional().describe('An action, or a family such as "release".'),
  actor: z.string().max(254).optional().describe("A member's email."),
  subject: z.string().max(300).optional(),
  from: moment.optional().describe("A time, or a day in UTC."),
  to: moment.optional().describe("A time, or a day in UTC, which is included."),
});
export type AuditFilter = z.output<typeof auditFilter>;

export const searchAudit = defineOperation({
  method: "GET",
  path: "/api/v1/audit",
  tag,
  summary: "Search the audit log",
  description: "Newest first.",
  permission: "registry:read",
  input: auditFilter.extend({
    limit: z.int().min(1).max(1000).default(50),
    cursor: z.uuid().optional().describe("The previous page's `nextCursor`."),
  }),
  output: z.object({ events: z.array(auditEvent), nextCursor: z.string().nullable() }),
});

export const AUDIT_FORMATS = ["jsonl", "csv"] as const;

export const exportAudit = defineOperation({
  method: "GET",
  path: "/api/v1/audit/export",
  tag,
  summary: "Download the audit log",
  description: "Every matching event, newest first, as JSON Lines or CSV.",
  permission: "registry:read",
  input: auditFilter.extend({ format: z.enum(AUDIT_FORMATS).default("jsonl") }),
  output: z.file().mime(["application/jsonl", "text/csv"]),
});
