import { hashPassword } from "better-auth/crypto";
import type { Transaction } from "../../db/database.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, notFound } from "../errors.ts";
import { lockMembers } from "./members.ts";
import { setPasswordHash } from "./passwords.ts";
import { actorOf } from "./roles.ts";
import { randomSecret } from "./secrets.ts";
import { startSoloPublishing } from "./solo-publishing.ts";

// Only the command line calls these, on the registry's own machine. No API operation does.

async function lockMemberByEmail(tx: Transaction, email: string): Promise<Actor> {
  await lockMembers(tx);
  const member = await tx.member.findFirst({
    where: { email: email.toLowerCase(), removedAt: null },
  });
  if (!member) throw notFound(`No member has the email ${email}.`);
  return actorOf(member);
}

/** Returns a new random password, and ends the member's sessions. Their tokens keep working. */
export async function resetPassword({ db }: Registry, email: string): Promise<string> {
  const password = randomSecret().slice(0, 24);
  const hash = await hashPassword(password);
  await db.transaction(async (tx) => {
    const member = await lockMemberByEmail(tx, email);
    await setPasswordHash(tx, member.id, hash);
    await tx.session.deleteMany({ where: { userId: member.id } });
    // Whoever needs this has probably just used up their guesses.
    await tx.attemptCount.deleteMany();
    await recordAudit(tx, "system", {
      action: "member.password-reset",
      subject: `member:${member.email}`,
      summary: `The password of ${member.email} was reset from the registry's machine`,
    });
  });
  return password;
}

export function allowSoloPublishing(
  { db }: Registry,
  email: string,
  reason: string,
): Promise<void> {
  return db.transaction(async (tx) => {
    const member = await lockMemberByEmail(tx, email);
    if (member.role !== "admin")
      throw conflict(
        "not-an-admin",
        `Only an admin may publish alone, and ${member.email} is not one.`,
      );
    await startSoloPublishing(tx, member, reason);
  });
}
