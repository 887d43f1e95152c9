import type { Team } from "../../api/operations/teams.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { invalid, notFound } from "../errors.ts";
import { lockMembers } from "./members.ts";
import { MEMBER_REFERENCE } from "./owners.ts";

export async function listTeams({ db }: Registry): Promise<{ teams: Team[] }> {
  const rows = await db.client.team.findMany({
    include: {
      members: {
        select: { member: { select: MEMBER_REFERENCE } },
        orderBy: { member: { name: "asc" } },
      },
    },
    orderBy: { name: "asc" },
  });
  return {
    teams: rows.map((team) => ({ ...team, members: team.members.map(({ member }) => member) })),
  };
}

export function saveTeam(
  { db }: Registry,
  actor: Actor,
  { name, description, members: emails }: { name: string; description: string; members: string[] },
): Promise<Team> {
  return db.transaction(async (tx) => {
    await lockMembers(tx);
    const members = await tx.member.findMany({
      where: { email: { in: emails }, removedAt: null },
      select: MEMBER_REFERENCE,
      orderBy: { name: "asc" },
    });
    const errors = emails.flatMap((email, index) =>
      members.some((member) => member.email === email)
        ? []
        : [{ pointer: `/members/${index}`, message: `${email} is not a member.` }],
    );
    if (errors[0]) throw invalid(errors[0].message, errors);

    await tx.team.upsert({
      where: { name },
      create: { name, description },
      update: { description },
    });
    await tx.teamMember.deleteMany({ where: { teamName: name } });
    await tx.teamMember.createMany({
      data: members.map(({ id }) => ({ teamName: name, memberId: id })),
    });
    const saved = members.map(({ email }) => email);
    await recordAudit(tx, actor, {
      action: "team.saved",
      subject: `team:${name}`,
      summary: `Set the team @${name} to ${listOf(saved, "and", 5) || "nobody"}`,
      details: { members: saved },
    });
    return { name, description, members };
  });
}

export function deleteTeam(
  { db }: Registry,
  actor: Actor,
  { name }: { name: string },
): Promise<void> {
  return db.transaction(async (tx) => {
    await lockMembers(tx);
    const { count } = await tx.team.deleteMany({ where: { name } });
    if (count === 0) throw notFound("No such team exists.");
    await recordAudit(tx, actor, {
      action: "team.deleted",
      subject: `team:${name}`,
      summary: `Deleted the team @${name}`,
    });
  });
}
