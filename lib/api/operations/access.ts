import { z } from "zod";
import { defineOperation } from "./define.ts";
import { done, email, label, memberReference, noInput } from "./fields.ts";
import { role, scope } from "./roles.ts";

const tag = "Access";

export const PASSWORD_LENGTH = { min: 8, max: 128 };
const password = z.string().min(PASSWORD_LENGTH.min).max(PASSWORD_LENGTH.max);
const code = z.string().trim().min(1).max(200);

const startSession = z
  .boolean()
  .default(false)
  .describe("Sign the browser in with a cookie, and make no token.");

const joined = z.object({
  token: z.string().nullable().describe("An API token that acts as the new member. Shown once."),
  member: memberReference.extend({ role }),
});

export const getSignInOptions = defineOperation({
  method: "GET",
  path: "/api/v1/sign-in",
  tag,
  summary: "List the ways to sign in",
  permission: "public",
  input: noInput,
  output: z.object({
    setupNeeded: z.boolean().describe("No admin exists yet."),
    singleSignOn: z.object({ name: z.string() }).nullable(),
  }),
});

export const signIn = defineOperation({
  method: "POST",
  path: "/api/v1/sign-in",
  tag,
  summary: "Sign in with a password",
  description: "Sets the session cookie.",
  permission: "public",
  input: z.object({ email, password: z.string().min(1).max(PASSWORD_LENGTH.max) }),
  output: done,
  errors: { 401: "The email or password is wrong.", 429: "Too many failed attempts." },
});

export const startSingleSignOn = defineOperation({
  method: "POST",
  path: "/api/v1/sign-in/oidc",
  tag,
  summary: "Start signing in through the identity provider",
  description: "Send the browser to `url`. A refusal returns to `/sign-in?error=CODE`.",
  permission: "public",
  input: z.object({
    next: z
      .string()
      .max(2000)
      .regex(/^\/(?![/\\])[!-~]*$/, "Expected a path on this site.")
      .default("/")
      .describe("The page to open afterwards."),
  }),
  output: z.object({ url: z.string() }),
  errors: { 404: "No identity provider is set.", 502: "The identity provider cannot be reached." },
});

export const finishSingleSignOn = defineOperation({
  method: "GET",
  path: "/api/auth/callback/oidc",
  tag,
  summary: "Finish signing in through the identity provider",
  description: "The redirect address to register with the provider. It redirects to a page.",
  permission: "public",
  input: z.object({ code: z.string().optional(), state: z.string().optional() }),
  output: z.file().mime(["text/html"]),
});

export const signOut = defineOperation({
  method: "POST",
  path: "/api/v1/sign-out",
  tag,
  summary: "End this browser's session",
  permission: "signed-in",
  input: noInput,
  output: done,
});

export const getMe = defineOperation({
  method: "GET",
  path: "/api/v1/me",
  tag,
  summary: "Describe the caller",
  permission: "signed-in",
  input: noInput,
  output: memberReference.extend({
    role,
    permissions: z.array(scope),
    teams: z.array(z.string()),
    mayPublishAlone: z.boolean(),
  }),
});

export const changePassword = defineOperation({
  method: "POST",
  path: "/api/v1/me/password",
  tag,
  summary: "Change your password",
  description: "Ends your other sessions.",
  permission: "signed-in",
  input: z.object({ currentPassword: z.string().max(PASSWORD_LENGTH.max), newPassword: password }),
  output: done,
  errors: { 422: "The current password is wrong.", 429: "Too many failed attempts." },
});

export const setup = defineOperation({
  method: "POST",
  path: "/api/v1/setup",
  tag,
  summary: "Create the first admin",
  description: "Works once, with the setup code that the registry prints at start.",
  permission: "public",
  input: z.object({ code, name: label, email, password, startSession }),
  output: joined,
  errors: { 403: "The setup code is wrong.", 409: "The registry is already set up." },
});

export const previewInvitation = defineOperation({
  method: "POST",
  path: "/api/v1/invitations/preview",
  tag,
  summary: "See whom an invitation is for",
  permission: "public",
  input: z.object({ code }),
  output: z.object({ email: z.string(), role, invitedBy: z.string() }),
  errors: { 403: "The invitation is unknown, used or expired." },
});

export const acceptInvitation = defineOperation({
  method: "POST",
  path: "/api/v1/invitations/accept",
  tag,
  summary: "Join with an invitation",
  permission: "public",
  input: z.object({ code, name: label, password, startSession }),
  output: joined,
  errors: { 403: "The invitation is unknown, used or expired." },
});
