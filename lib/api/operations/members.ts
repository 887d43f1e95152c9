import { z } from "zod";
import { defineOperation } from "./define.ts";
import { done, email, memberReference, noInput, timestamp } from "./fields.ts";
import { role } from "./roles.ts";

const tag = "Members";

const member = memberReference.extend({ role, teams: z.array(z.string()), joinedAt: timestamp });
export type Member = z.output<typeof member>;

const invitation = z.object({
  id: z.string(),
  email: z.string(),
  role,
  invitedBy: z.string(),
  createdAt: timestamp,
  expiresAt: timestamp,
});
export type Invitation = z.output<typeof invitation>;

export const listMembers = defineOperation({
  method: "GET",
  path: "/api/v1/members",
  tag,
  summary: "List members",
  permission: "registry:read",
  input: noInput,
  output: z.object({ members: z.array(member) }),
});

export const changeRole = defineOperation({
  method: "PATCH",
  path: "/api/v1/members/{id}",
  tag,
  summary: "Change a member's role",
  permission: "admin",
  input: z.object({ id: z.string(), role }),
  output: done,
  errors: { 409: "This is the last admin." },
});

export const removeMember = defineOperation({
  method: "DELETE",
  path: "/api/v1/members/{id}",
  tag,
  summary: "Remove a member",
  description: "Their tokens, sessions and open invitations end at once. Their history stays.",
  permission: "admin",
  input: z.object({ id: z.string() }),
  output: done,
  errors: { 409: "This is the last admin." },
});

export const listInvitations = defineOperation({
  method: "GET",
  path: "/api/v1/invitations",
  tag,
  summary: "List open invitations",
  permission: "admin",
  input: noInput,
  output: z.object({ invitations: z.array(invitation) }),
});

export const createInvitation = defineOperation({
  method: "POST",
  path: "/api/v1/invitations",
  tag,
  summary: "Invite someone",
  description: "The code works once, for seven days, and replaces any earlier one for that email.",
  permission: "admin",
  input: z.object({ email, role }),
  output: invitation.extend({
    code: z.string().describe("Shown once."),
    link: z.string().describe("The page that accepts the code."),
  }),
  errors: { 409: "That person is already a member." },
});

export const revokeInvitation = defineOperation({
  method: "DELETE",
  path: "/api/v1/invitations/{id}",
  tag,
  summary: "Withdraw an invitation",
  permission: "admin",
  input: z.object({ id: z.string() }),
  output: done,
});
