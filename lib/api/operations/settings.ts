import { z } from "zod";
import { LINT_SEVERITIES } from "../../engine/lint/types.ts";
import { defineOperation } from "./define.ts";
import { noInput, slug } from "./fields.ts";

const tag = "Settings";
const approvals = z.int().min(1).max(10);

/** A name or an IPv4 address, or an IPv6 address, which takes brackets before a port. */
const HOST =
  /^((\*\.)?[\w-]+(\.[\w-]+)*\.?|\[[\da-f:.]+\])(:\d{1,5})?$|^[\da-f]*:[\da-f]*:[\da-f:.]*$/;

const allowedHost = z
  .string()
  .trim()
  .toLowerCase()
  .max(260)
  .regex(HOST, 'Expected "host", "host:port" or "*.domain", in ASCII, with no scheme or path.');

const editableSettings = z.strictObject({
  environments: z
    .array(slug)
    .max(10)
    .refine((names) => names.at(-1) === "production", 'The last environment must be "production".')
    .refine((names) => new Set(names).size === names.length, "Name each environment once.")
    .describe("In the order that a release moves through them."),
  approvalsNeeded: approvals,
  approvalsForBreaking: approvals.describe("The total for a breaking or unknown change."),
  lintSeverities: z
    .record(slug, z.enum([...LINT_SEVERITIES, "off"]))
    .describe("Overrides, by lint rule."),
  allowedHosts: z
    .array(allowedHost)
    .max(200)
    .describe("The only hosts that imports, drift checks and webhooks may reach."),
  singleSignOnRole: z
    .enum(["viewer", "author"])
    .nullable()
    .describe("The role of anyone who signs in through OIDC uninvited. Null refuses them."),
});
export type EditableSettings = z.output<typeof editableSettings>;

const settings = z.object({
  ...editableSettings.shape,
  epoch: z.int().describe("Rises when the registry is restored from a backup."),
  soloPublisherId: z.string().nullable().describe("The admin who may publish without approval."),
});
export type Settings = z.output<typeof settings>;

export const getSettings = defineOperation({
  method: "GET",
  path: "/api/v1/settings",
  tag,
  summary: "Read the registry's settings",
  permission: "registry:read",
  input: noInput,
  output: settings,
});

export const updateSettings = defineOperation({
  method: "PATCH",
  path: "/api/v1/settings",
  tag,
  summary: "Change settings",
  description: "Settings that are left out keep their value.",
  permission: "admin",
  input: editableSettings.partial(),
  output: settings,
});
