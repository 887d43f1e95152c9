import { SCOPES } from "../../api/operations/roles.ts";
import type { Transaction } from "../../db/database.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor } from "../context.ts";
import { endCredentials } from "./credentials.ts";
import { setPasswordHash } from "./passwords.ts";
import { actorOf } from "./roles.ts";
import { reviewSoloPublishing } from "./solo-publishing.ts";
import { issueToken } from "./tokens.ts";

interface Newcomer {
  name: string;
  email: string;
  role: string;
  passwordHash?: string;
  through: "the setup code" | "an invitation" | "single sign-on";
}

export interface Joined {
  member: Actor;
  token: string | null;
}

/**
 * The one way to become a member; the caller holds `lockMembers`. Someone who comes back keeps
 * their old id, so that leaving and rejoining never lets them approve their own work.
 */
export async function join(
  tx: Transaction,
  { name, email, role, passwordHash, through }: Newcomer,
): Promise<Actor> {
  const member = await tx.member.upsert({
    where: { email },
    create: { name, email, role },
    update: { name, role, removedAt: null },
  });
  await endCredentials(tx, member.id);
  await tx.invitation.deleteMany({ where: { email } });
  if (passwordHash) await setPasswordHash(tx, member.id, passwordHash);

  const actor = actorOf(member);
  await recordAudit(tx, actor, {
    action: "member.joined",
    subject: `member:${email}`,
    summary: `${email} joined as ${role}, through ${through}`,
    details: { role },
  });
  await reviewSoloPublishing(tx, member);
  return actor;
}

/** A script that joins needs a token. A browser gets a session, and leaves no token lying about. */
export async function welcome(
  tx: Transaction,
  member: Actor,
  startSession: boolean,
): Promise<Joined> {
  if (startSession) return { member, token: null };
  const { token } = await issueToken(tx, member, { name: "First token", scopes: [...SCOPES] });
  return { member, token };
}
