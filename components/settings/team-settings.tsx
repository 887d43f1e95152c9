"use client";

import { Pencil, Plus, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { ConfirmButton } from "@/components/api/confirm-button";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useSession } from "@/components/shell/session";
import { DialogButton, DialogIconButton } from "@/components/ui/dialog-button";
import { Checkbox, Explained, Field, FieldGroup, Input } from "@/components/ui/field";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { listMembers } from "@/lib/api/operations/members";
import { deleteTeam, listTeams, saveTeam, type Team } from "@/lib/api/operations/teams";
import { listOf } from "@/lib/engine/text/phrases";

export function TeamSettings(): ReactNode {
  const isAdmin = useSession().can("admin");
  const query = useOperation(listTeams, {});

  const rowOf = (team: Team): ReactNode => (
    <Row key={team.name}>
      <RowText title={`@${team.name}`}>{team.description}</RowText>
      <span className="max-w-1/3 truncate text-muted max-sm:hidden">
        {listOf(
          team.members.map(({ name }) => name),
          "and",
          3,
        ) || "No members"}
      </span>
      {isAdmin && (
        <span className="flex">
          <DialogIconButton
            icon={Pencil}
            label={`Edit @${team.name}`}
            dialog={(close) => <TeamDialog team={team} onClose={close} />}
          />
          <ConfirmButton
            operation={deleteTeam}
            input={{ name: team.name }}
            verb="Delete"
            subject={`@${team.name}`}
            consequence="Its members can no longer approve for the servers and types that it owns."
          />
        </span>
      )}
    </Row>
  );

  return (
    <Section
      title="Teams"
      count={query.data?.teams.length}
      description="A team can own servers and shared types. Any of its reviewers approves for it."
      action={
        isAdmin && (
          <DialogButton
            variant="primary"
            icon={Plus}
            dialog={(close) => <TeamDialog onClose={close} />}
          >
            New team
          </DialogButton>
        )
      }
    >
      <Card>
        <Loaded query={query} rows={3}>
          {({ teams }) =>
            teams.length > 0 ? (
              teams.map(rowOf)
            ) : (
              <EmptyState compact icon={Users} title="No teams yet">
                Until there are, name people as owners.
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
    </Section>
  );
}

function TeamDialog({ team, onClose }: { team?: Team; onClose: () => void }): ReactNode {
  const teams = useOperation(listTeams, {}).data?.teams ?? [];
  const members = useOperation(listMembers, {});
  const action = useAction(saveTeam, { inlineError: true, done: "Team saved", onSuccess: onClose });
  const [name, setName] = useState(team?.name ?? "");
  const isTaken = !team && teams.some((other) => other.name === name);
  return (
    <ActionDialog
      title={team ? `Edit @${team.name}` : "New team"}
      submitLabel="Save team"
      disabled={!members.data || isTaken}
      action={action}
      onSubmit={({ text, all }) =>
        action.mutate({ name, description: text("description"), members: all("members") })
      }
      onClose={onClose}
    >
      {!team && (
        <Field
          label="Name"
          hint="Lowercase letters, digits, hyphens and underscores."
          error={isTaken && "A team has this name already."}
        >
          <Input
            value={name}
            onChange={({ target }) => setName(target.value)}
            placeholder="payments"
            required
          />
        </Field>
      )}
      <Field label="Description">
        <Input name="description" defaultValue={team?.description} maxLength={500} />
      </Field>
      <FieldGroup label="Members">
        <Loaded query={members} rows={2}>
          {(data) =>
            data.members.map((member) => (
              <Checkbox
                key={member.id}
                name="members"
                value={member.email}
                defaultChecked={team?.members.some(({ id }) => id === member.id)}
                label={<Explained by={`${member.email} · ${member.role}`}>{member.name}</Explained>}
              />
            ))
          }
        </Loaded>
      </FieldGroup>
    </ActionDialog>
  );
}
