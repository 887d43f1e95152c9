import { z } from "zod";
import { defineOperation } from "./define.ts";
import { done, label, memberReference, noInput, slug, timestamp } from "./fields.ts";
import { scope } from "./roles.ts";

const tag = "Tokens";
const LIMITED_CALLER = "A token with less than its creator's rights cannot manage tokens.";

const token = z.object({
  id: z.string(),
  name: z.string(),
  prefix: z.string().describe("Its first characters, to recognize it by."),
  creator: memberReference,
  scopes: z.array(scope),
  manifests: z.array(z.string()).nullable().describe("Null means all."),
  environments: z.array(z.string()).nullable().describe("Null means all."),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
  lastUsedAt: timestamp.nullable().describe("To within a few minutes."),
});
export type Token = z.output<typeof token>;

export const listTokens = defineOperation({
  method: "GET",
  path: "/api/v1/tokens",
  tag,
  summary: "List tokens",
  description: "Your own, or everyone's if you are an admin.",
  permission: "registry:read",
  input: noInput,
  output: z.object({ tokens: z.array(token) }),
});

export const createToken = defineOperation({
  method: "POST",
  path: "/api/v1/tokens",
  tag,
  summary: "Create a token",
  description:
    "A token acts as its creator, within its scopes. One that is limited to manifests or environments can only read manifests.",
  permission: "registry:read",
  input: z.strictObject({
    name: label,
    scopes: z.array(scope).min(1).default(["manifests:read"]),
    manifests: z.array(z.string().min(1).max(128)).min(1).max(200).optional(),
    environments: z.array(slug).min(1).max(10).optional(),
    expiresInDays: z.int().min(1).max(3650).optional(),
  }),
  output: token.extend({ token: z.string().describe("The secret. Shown once.") }),
  errors: { 403: LIMITED_CALLER },
});

export const revokeToken = defineOperation({
  method: "DELETE",
  path: "/api/v1/tokens/{id}",
  tag,
  summary: "Revoke a token",
  permission: "registry:read",
  input: z.object({ id: z.string() }),
  output: done,
  errors: { 403: LIMITED_CALLER },
});
