import { z } from "zod";

/** Each role may do all that the one before it may. */
export const ROLES = ["viewer", "author", "reviewer", "admin"] as const;
export const role = z.enum(ROLES);
export type Role = z.output<typeof role>;

/** The permissions that a role grants, and that a token can be limited to. */
export const SCOPES = [
  "manifests:read",
  "registry:read",
  "changes:write",
  "changes:publish",
  "changes:review",
  "releases:manage",
  "admin",
] as const;
export const scope = z.enum(SCOPES);
export type Scope = z.output<typeof scope>;

export const SCOPE_DETAILS: Record<Scope, { leastRole: Role; summary: string }> = {
  "manifests:read": { leastRole: "viewer", summary: "Read published manifests and validate calls" },
  "registry:read": {
    leastRole: "viewer",
    summary: "Read contracts, change requests and the audit log",
  },
  "changes:write": { leastRole: "author", summary: "Open, edit and comment on change requests" },
  "changes:publish": { leastRole: "author", summary: "Publish approved change requests" },
  "changes:review": { leastRole: "reviewer", summary: "Approve or refuse change requests" },
  "releases:manage": { leastRole: "reviewer", summary: "Promote and roll back releases" },
  admin: { leastRole: "admin", summary: "Manage members, teams, settings, webhooks and backups" },
};
