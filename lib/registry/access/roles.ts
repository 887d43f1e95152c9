import type { Permission } from "../../api/operations/define.ts";
import { ROLES, type Role, SCOPE_DETAILS, SCOPES, type Scope } from "../../api/operations/roles.ts";
import type { Actor } from "../context.ts";
import { forbidden, type Refusal } from "../errors.ts";

export function roleAllows(role: string, permission: Scope): boolean {
  return ROLES.indexOf(role as Role) >= ROLES.indexOf(SCOPE_DETAILS[permission].leastRole);
}

export function scopesOfRole(role: string): Scope[] {
  return SCOPES.filter((scope) => roleAllows(role, scope));
}

/** A member as a caller, with no more than `scopes` when a token is used. */
export function actorOf(
  { id, name, email, role }: { id: string; name: string; email: string; role: string },
  scopes: readonly string[] = SCOPES,
): Actor {
  const granted = scopesOfRole(role).filter((scope) => scopes.includes(scope));
  return {
    id,
    name,
    email,
    role: role as Role,
    permissions: new Set<Permission>(["signed-in", ...granted]),
  };
}

/** Says whether the role or the token is what falls short. */
export function missingPermission(actor: Actor, permission: Scope): Refusal {
  const detail = roleAllows(actor.role, permission)
    ? `This needs a token with the scope "${permission}".`
    : `This needs the role ${SCOPE_DETAILS[permission].leastRole}, and yours is ${actor.role}.`;
  return forbidden("permission-denied", detail, { permission });
}
