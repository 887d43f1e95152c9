"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { Person } from "@/components/ui/avatar";
import { Checkbox, Explained, FieldGroup } from "@/components/ui/field";
import { listMembers } from "@/lib/api/operations/members";
import { listTeams } from "@/lib/api/operations/teams";
import { countOf } from "@/lib/engine/text/phrases";

export function OwnerList({ owners = [] }: { owners?: string[] }): ReactNode {
  if (owners.length === 0) return <span className="text-faint">None. Any reviewer approves.</span>;
  return owners.map((owner) => <Person key={owner} name={owner} />);
}

/** Checkboxes named "owners". A present owner stays offered even if they have since left. */
export function OwnersField({ owners = [] }: { owners?: string[] }): ReactNode {
  const teams = useOperation(listTeams, {}).data?.teams ?? [];
  const members = useOperation(listMembers, {}).data?.members ?? [];
  const details = new Map<string, string>([
    ...teams.map(
      ({ name, members }) => [`@${name}`, `Team of ${countOf(members.length, "member")}`] as const,
    ),
    ...members.map(({ email, name, role }) => [email, `${name} · ${role}`] as const),
  ]);
  return (
    <FieldGroup label="Owners" hint="One of them must approve each change.">
      {[...new Set([...owners, ...details.keys()])].map((owner) => (
        <Checkbox
          key={owner}
          name="owners"
          value={owner}
          defaultChecked={owners.includes(owner)}
          label={<Explained by={details.get(owner) ?? "Not a member or a team"}>{owner}</Explained>}
        />
      ))}
    </FieldGroup>
  );
}
