import { z } from "zod";
import { SUBJECT_KINDS } from "../../engine/contract/subject.ts";
import { type Contract, TRUST_BOUNDARIES } from "../../engine/contract/types.ts";
import { VERDICTS } from "../../engine/diff/types.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { LINT_SEVERITIES } from "../../engine/lint/types.ts";
import type { Schema } from "../../engine/schema/types.ts";
import { memberReference, timestamp } from "./fields.ts";

/** JSON that passes through untouched. Zod's own objects would reorder keys and drop `__proto__`. */
export function verbatim<Value = JsonValue>(description: string): z.ZodType<Value, Value> {
  return z.unknown().describe(description) as z.ZodType<Value, Value>;
}

const LARGEST_INTEGER = 2 ** 31 - 1;

/** A whole number that fits the database's integers. */
export function wholeNumber(least = 0, most = LARGEST_INTEGER): z.ZodInt {
  return z.int().min(least).max(most);
}

/** Text that the database stores as it is, which rules out NUL. */
export function plainText(longest: number): z.ZodString {
  return z
    .string()
    .max(longest)
    .refine((text) => !text.includes("\0"), "Must not hold a NUL character.");
}

/** Half of a surrogate pair would be stored as another character, and so name something else. */
function identifier(longest: number): z.ZodString {
  return plainText(longest)
    .min(1)
    .refine((text) => text.isWellFormed(), "Must not hold half of a surrogate pair.");
}

/** The name of something that may exist. What does not is answered with 404. */
export const lookupName = identifier(400);

export const TOOL_NAME_RULE =
  "A tool's name has up to 400 characters, and holds no NUL or half of a surrogate pair.";

/** A key has room for a kind, a server's name and a tool's. */
export const lookupKey = identifier(510);

export const manifestName = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$/,
    "Use up to 100 letters, digits, dots, hyphens and underscores, starting with a letter or digit.",
  );

export const reasonText = plainText(2000).trim().min(1, "Give a reason.");

export function paging(usual: number): Record<"limit" | "offset", z.ZodDefault<z.ZodInt>> {
  return { limit: wholeNumber(1, 10_000).default(usual), offset: wholeNumber().default(0) };
}

export const contractDocument = verbatim<Contract>("An MCP tool, with Toolcharter's own fields.");
export const schemaDocument = verbatim<Schema>("A JSON Schema.");
export const sharedDocument = z.object({
  $defs: verbatim<Record<string, Schema>>("Shared types by name."),
});

const ownerList = z
  .array(plainText(320).regex(/^(@\S.*|[^@\s]+@\S+)$/, 'Name an email address or a "@team".'))
  .max(100);

/** Settings are read by every member, and are pulled into git. */
const liveUrl = z
  .url({ protocol: /^https?$/, abort: true })
  .refine(
    (url) => new URL(url).username + new URL(url).password === "",
    "Leave credentials out of the URL. An admin gives them in TOOLCHARTER_DRIFT_HEADERS.",
  );

export const serverSettings = z.strictObject({
  description: z.string().max(2000).optional(),
  owners: ownerList.optional(),
  trustBoundary: z.enum(TRUST_BOUNDARIES).optional(),
  urls: z.record(z.string(), liveUrl).optional(),
});

export const typeOwners = z.strictObject({ owners: ownerList });

export const toolsetDefinition = z.strictObject({
  description: z.string().max(2000).optional(),
  tools: z
    .array(z.strictObject({ server: manifestName, tool: lookupName, as: lookupName.optional() }))
    .max(2000, "A toolset takes 2,000 tools."),
});

export const subjectFields = {
  key: z.string().describe('Such as "tool:shop/get_order", "type:Money" or "server:shop".'),
  kind: z.enum(SUBJECT_KINDS),
  name: z.string(),
  server: z.string().optional(),
};

export const baselineToken = z
  .string()
  .regex(/^sha256:[0-9a-f]{64}$/)
  .describe("The SHA-256 digest of a published document's exact bytes. Send it back with an edit.");

export type Person = z.output<typeof memberReference>;

export const verdict = z.enum(VERDICTS);

export const schemaChange = z.object({
  id: z.string(),
  severity: verdict.exclude(["same"]),
  message: z.string(),
  pointer: z.string(),
  beforePointer: z.string().optional(),
  afterPointer: z.string().optional(),
  sharedType: z.object({ name: z.string(), pointer: z.string() }).optional(),
  side: z.enum(["input", "output"]).optional(),
  witness: verbatim("A payload that one version accepts and the other refuses.").optional(),
  witnessPointer: z.string().optional(),
  refusal: z.string().optional(),
  words: z
    .array(z.object({ kind: z.enum(["same", "added", "removed"]), text: z.string() }))
    .optional(),
});

/** How one tool, or a server's settings, differs between two states. */
export const toolDifference = z.object({
  name: z.string(),
  status: z.enum(["added", "removed", "renamed", "changed"]),
  previousName: z.string().optional(),
  verdict,
  changes: z.array(schemaChange),
});
export type ToolDifference = z.output<typeof toolDifference>;

export const lintFinding = z.object({
  rule: z.string(),
  severity: z.enum(LINT_SEVERITIES),
  tool: z.string(),
  pointer: z.string(),
  message: z.string(),
  subject: z.string().optional(),
  aboutServer: z.boolean().optional(),
  witness: verbatim("A payload that shows the mistake.").optional(),
  fix: z
    .object({
      title: z.string(),
      edits: z.array(z.object({ pointer: z.string(), value: verbatim("New value.").optional() })),
      sharedTypes: verbatim<Record<string, Schema>>("Types to add.").optional(),
      newContracts: z.array(contractDocument).optional(),
    })
    .optional(),
});

export const lintCounts = z.object({ error: z.number(), warning: z.number(), info: z.number() });
export type LintCounts = z.output<typeof lintCounts>;

export const importNote = z.object({ tool: z.string(), pointer: z.string(), message: z.string() });

export const versionSummary = z.object({
  version: z.string(),
  digest: z.string(),
  verdict: verdict.describe("Against the version that it replaced."),
  pins: z.array(z.object({ type: z.string(), version: z.string() })),
  release: z.number(),
  changeRequest: z.number(),
  title: z.string().describe("The change request's title."),
  author: memberReference,
  publishedAt: timestamp,
});
export type VersionSummary = z.output<typeof versionSummary>;

/** A change request that is still under way and edits the thing shown. */
export const pendingChange = z.object({
  number: z.number(),
  title: z.string(),
  isDraft: z.boolean(),
  author: memberReference,
});
export type PendingChange = z.output<typeof pendingChange>;

export const servedRelease = z.object({
  environment: z.string(),
  release: z.number().nullable(),
  releasedAt: timestamp.nullable(),
});
export type ServedRelease = z.output<typeof servedRelease>;
