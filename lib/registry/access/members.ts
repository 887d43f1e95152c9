import type { getMe } from "../../api/operations/access.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import type { Member } from "../../api/operations/members.ts";
import { type Role, SCOPES } from "../../api/operations/roles.ts";
import type { Queryable, Transaction } from "../../db/database.ts";
import { announce } from "../../db/events.ts";
import type { Member as MemberRow } from "../../db/generated/client.ts";
import { lock } from "../../db/lock.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, notFound } from "../errors.ts";
import { currentSettings } from "../settings/settings.ts";
import { RELEASE_LOCK } from "../store/published.ts";
import { CREDENTIALS_CHANGED, endCredentials } from "./credentials.ts";
import { reviewSoloPublishing } from "./solo-publishing.ts";

/** Taken by every change to who is a member. Publishing holds it too, as it counts approvers. */
export function lockMembers(tx: Transaction): Promise<void> {
  return lock(tx, RELEASE_LOCK);
}

export async function activeMembers(db: Queryable): Promise<Member[]> {
  const rows = await db.member.findMany({
    where: { removedAt: null },
    include: { teams: { orderBy: { teamName: "asc" } } },
    orderBy: { name: "asc" },
  });
  return rows.map(({ id, name, email, role, teams, createdAt }) => ({
    id,
    name,
    email,
    role: role as Role,
    teams: teams.map(({ teamName }) => teamName),
    joinedAt: createdAt.toISOString(),
  }));
}

export async function describeCaller(
  registry: Registry,
  actor: Actor,
): Promise<OutputOf<typeof getMe>> {
  const { id, name, email, role } = actor;
  const teams = await registry.db.client.teamMember.findMany({
    where: { memberId: id },
    orderBy: { teamName: "asc" },
  });
  return {
    id,
    name,
    email,
    role,
    permissions: SCOPES.filter((scope) => actor.permissions.has(scope)),
    teams: teams.map(({ teamName }) => teamName),
    mayPublishAlone: currentSettings(registry).soloPublisherId === id,
  };
}

async function lockMember(tx: Transaction, id: string): Promise<MemberRow> {
  await lockMembers(tx);
  const member = await tx.member.findFirst({ where: { id, removedAt: null } });
  if (!member) throw notFound("No such member exists.");
  return member;
}

/** An invitation would let a former admin back in, so theirs go too. */
async function giveUpAdminRights(tx: Transaction, member: MemberRow): Promise<void> {
  if (member.role !== "admin") return;
  if ((await tx.member.count({ where: { role: "admin", removedAt: null } })) === 1) {
    throw conflict("last-admin", "This is the last admin. Make someone else an admin first.");
  }
  await tx.invitation.deleteMany({ where: { inviterId: member.id } });
}

export function changeRole(
  { db }: Registry,
  actor: Actor,
  { id, role }: { id: string; role: Role },
): Promise<void> {
  return db.transaction(async (tx) => {
    const member = await lockMember(tx, id);
    if (member.role === role) return;
    await giveUpAdminRights(tx, member);
    const changed = await tx.member.update({ where: { id }, data: { role } });
    await recordAudit(tx, actor, {
      action: "member.role-changed",
      subject: `member:${member.email}`,
      summary: `Changed ${member.email} from ${member.role} to ${role}`,
      details: { before: member.role, after: role },
    });
    await reviewSoloPublishing(tx, changed);
    announce(tx, CREDENTIALS_CHANGED, { memberId: id });
  });
}

export function removeMember(
  { db }: Registry,
  actor: Actor,
  { id }: { id: string },
): Promise<void> {
  return db.transaction(async (tx) => {
    await giveUpAdminRights(tx, await lockMember(tx, id));
    const removed = await tx.member.update({
      where: { id },
      data: { removedAt: new Date(), teams: { deleteMany: {} } },
    });
    await endCredentials(tx, id);
    await recordAudit(tx, actor, {
      action: "member.removed",
      subject: `member:${removed.email}`,
      summary: `Removed ${removed.email}, with their tokens and sign-ins`,
    });
    await reviewSoloPublishing(tx, removed);
  });
}
