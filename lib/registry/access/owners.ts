import type { Role } from "../../api/operations/roles.ts";
import type { Queryable } from "../../db/database.ts";

export const MEMBER_REFERENCE = { id: true, name: true, email: true } as const;

export interface MemberReference {
  id: string;
  name: string;
  email: string;
}

type Owner = MemberReference & { role: Role };

/** The current members behind each email or "@team". An owner that does not exist is left out. */
export async function resolveOwners(
  db: Queryable,
  owners: readonly string[],
): Promise<Map<string, Owner[]>> {
  if (owners.length === 0) return new Map();
  const names = owners.map((owner) => owner.toLowerCase());
  const select = { ...MEMBER_REFERENCE, role: true };
  const people = await db.member.findMany({
    where: { email: { in: names }, removedAt: null },
    select,
  });
  const teams = await db.team.findMany({
    where: {
      name: { in: names.filter((name) => name.startsWith("@")).map((name) => name.slice(1)) },
    },
    select: { name: true, members: { select: { member: { select } } } },
  });
  const known = new Map([
    ...people.map((member) => [member.email, [member]] as const),
    ...teams.map(({ name, members }) => [`@${name}`, members.map(({ member }) => member)] as const),
  ] as [string, Owner[]][]);

  return new Map(
    owners.flatMap((owner) => {
      const members = known.get(owner.toLowerCase());
      return members ? [[owner, members]] : [];
    }),
  );
}

/** Includes removed members, whom history still names. */
export async function membersById(
  db: Queryable,
  ids: Iterable<string>,
): Promise<Map<string, MemberReference>> {
  const members = await db.member.findMany({
    where: { id: { in: [...new Set(ids)] } },
    select: MEMBER_REFERENCE,
  });
  return new Map(members.map((member) => [member.id, member]));
}
