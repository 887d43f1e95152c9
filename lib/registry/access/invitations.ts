import { hashPassword } from "better-auth/crypto";
import type { acceptInvitation as acceptOperation } from "../../api/operations/access.ts";
import type { ParsedInputOf } from "../../api/operations/define.ts";
import type { Invitation } from "../../api/operations/members.ts";
import type { Role } from "../../api/operations/roles.ts";
import type { Queryable } from "../../db/database.ts";
import type { Invitation as InvitationRow } from "../../db/generated/client.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, forbidden, notFound } from "../errors.ts";
import { type Joined, join, welcome } from "./join.ts";
import { lockMembers } from "./members.ts";
import { hashSecret, randomSecret } from "./secrets.ts";

const VALID_MS = 7 * 86_400_000;
const WITH_INVITER = { inviter: { select: { name: true } } };

function toInvitation(row: InvitationRow & { inviter: { name: string } }): Invitation {
  return {
    id: row.id,
    email: row.email,
    role: row.role as Role,
    invitedBy: row.inviter.name,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
  };
}

export async function findInvitation(db: Queryable, code: string): Promise<Invitation> {
  const row = await db.invitation.findFirst({
    where: { hash: hashSecret(code), expiresAt: { gt: new Date() } },
    include: WITH_INVITER,
  });
  if (row) return toInvitation(row);
  throw forbidden(
    "invalid-invitation",
    "This invitation is unknown, used or expired. Ask an admin for a new one.",
  );
}

export async function listInvitations({ db }: Registry): Promise<{ invitations: Invitation[] }> {
  const rows = await db.client.invitation.findMany({
    where: { expiresAt: { gt: new Date() } },
    include: WITH_INVITER,
    orderBy: { id: "desc" },
  });
  return { invitations: rows.map(toInvitation) };
}

export function createInvitation(
  { db, config }: Registry,
  actor: Actor,
  { email, role }: { email: string; role: Role },
): Promise<Invitation & { code: string; link: string }> {
  return db.transaction(async (tx) => {
    await lockMembers(tx);
    if (await tx.member.findFirst({ where: { email, removedAt: null } })) {
      throw conflict("already-a-member", `${email} is already a member.`);
    }
    const code = randomSecret();
    await tx.invitation.deleteMany({ where: { email } });
    const row = await tx.invitation.create({
      data: {
        hash: hashSecret(code),
        email,
        role,
        inviterId: actor.id,
        expiresAt: new Date(Date.now() + VALID_MS),
      },
      include: WITH_INVITER,
    });
    await recordAudit(tx, actor, {
      action: "invitation.created",
      subject: `member:${email}`,
      summary: `Invited ${email} as ${role}`,
      details: { role },
    });
    return { ...toInvitation(row), code, link: `${config.publicUrl}/invite?code=${code}` };
  });
}

export function revokeInvitation(
  { db }: Registry,
  actor: Actor,
  { id }: { id: string },
): Promise<void> {
  return db.transaction(async (tx) => {
    await lockMembers(tx);
    const invitation = await tx.invitation.findUnique({ where: { id } });
    if (!invitation) throw notFound("No such invitation is open.");
    await tx.invitation.delete({ where: { id } });
    await recordAudit(tx, actor, {
      action: "invitation.revoked",
      subject: `member:${invitation.email}`,
      summary: `Withdrew the invitation of ${invitation.email}`,
    });
  });
}

export async function acceptInvitation(
  { db }: Registry,
  { code, name, password, startSession }: ParsedInputOf<typeof acceptOperation>,
): Promise<Joined> {
  // Looked up first too, so that a stranger cannot keep the registry busy hashing.
  await findInvitation(db.client, code);
  const passwordHash = await hashPassword(password);
  return db.transaction(async (tx) => {
    await lockMembers(tx);
    const { email, role } = await findInvitation(tx, code);
    const member = await join(tx, { name, email, role, passwordHash, through: "an invitation" });
    return welcome(tx, member, startSession);
  });
}
