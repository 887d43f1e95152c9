"use client";

import { UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { ConfirmButton } from "@/components/api/confirm-button";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useSession } from "@/components/shell/session";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { Checkbox, Explained, Field, FieldGroup, Input, Select } from "@/components/ui/field";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import {
  changeRole,
  createInvitation,
  listInvitations,
  listMembers,
  type Member,
  removeMember,
  revokeInvitation,
} from "@/lib/api/operations/members";
import { ROLES, type Role } from "@/lib/api/operations/roles";
import { SecretDialog } from "./secret-dialog";

const ROLE_WORDS: Record<Role, { label: string; summary: string }> = {
  viewer: { label: "Viewer", summary: "Reads contracts, change requests and manifests." },
  author: { label: "Author", summary: "Also proposes changes, and publishes approved ones." },
  reviewer: { label: "Reviewer", summary: "Also approves, promotes and rolls back." },
  admin: { label: "Admin", summary: "Also manages members, teams and settings." },
};

export function MemberSettings(): ReactNode {
  const isAdmin = useSession().can("admin");
  const members = useOperation(listMembers, {});
  const invitations = useOperation(listInvitations, isAdmin ? {} : undefined).data?.invitations;

  return (
    <>
      <Section
        title="Members"
        count={members.data?.members.length}
        description="Nobody approves a change that they opened or edited, whatever their role."
        action={
          isAdmin && (
            <DialogButton
              variant="primary"
              icon={UserPlus}
              dialog={(close) => <InviteDialog onClose={close} />}
            >
              Invite
            </DialogButton>
          )
        }
      >
        <Card>
          <Loaded query={members} rows={3}>
            {(data) => data.members.map((member) => <MemberRow key={member.id} member={member} />)}
          </Loaded>
        </Card>
      </Section>
      {invitations && invitations.length > 0 && (
        <Section title="Open invitations" count={invitations.length}>
          <Card>
            {invitations.map(({ id, email, role, invitedBy, expiresAt }) => (
              <Row key={id}>
                <RowText title={email}>
                  Invited by {invitedBy} · expires <Time at={expiresAt} />
                </RowText>
                <Badge>{ROLE_WORDS[role].label}</Badge>
                <ConfirmButton
                  operation={revokeInvitation}
                  input={{ id }}
                  verb="Withdraw"
                  subject={`the invitation for ${email}`}
                  consequence="Its link stops working."
                />
              </Row>
            ))}
          </Card>
        </Section>
      )}
    </>
  );
}

function MemberRow({ member: { id, name, email, role, teams } }: { member: Member }): ReactNode {
  const { me, can } = useSession();
  const action = useAction(changeRole, { done: "Role changed" });
  return (
    <Row>
      <Avatar name={name} className="size-7 text-xs" />
      <RowText title={id === me.id ? `${name} (you)` : name}>
        {[email, ...teams.map((team) => `@${team}`)].join(" · ")}
      </RowText>
      {can("admin") ? (
        <>
          <Select
            aria-label={`Role of ${name}`}
            value={action.isPending ? action.variables.role : role}
            onChange={({ target }) => action.mutate({ id, role: target.value as Role })}
          >
            {ROLES.map((value) => (
              <option key={value} value={value}>
                {ROLE_WORDS[value].label}
              </option>
            ))}
          </Select>
          <ConfirmButton
            operation={removeMember}
            input={{ id }}
            verb="Remove"
            subject={name}
            consequence="Their tokens and sign-ins end at once. Their history stays."
          />
        </>
      ) : (
        <Badge>{ROLE_WORDS[role].label}</Badge>
      )}
    </Row>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const action = useAction(createInvitation, { inlineError: true });
  if (action.data) {
    return (
      <SecretDialog
        title="Send this link"
        description={`It lets ${action.data.email} join, once, within seven days. It is not shown again.`}
        secret={
          new URL(`/invite?${new URLSearchParams({ code: action.data.code })}`, location.origin)
            .href
        }
        onClose={onClose}
      />
    );
  }
  return (
    <ActionDialog
      title="Invite a member"
      description="You get a link to pass on. Toolcharter sends no email."
      submitLabel="Create invitation"
      action={action}
      onSubmit={({ text }) => action.mutate({ email: text("email"), role: text("role") as Role })}
      onClose={onClose}
    >
      <Field label="Email">
        <Input name="email" type="email" autoComplete="off" required />
      </Field>
      <FieldGroup label="Role">
        {ROLES.map((role) => (
          <Checkbox
            key={role}
            type="radio"
            name="role"
            value={role}
            defaultChecked={role === "author"}
            label={<Explained by={ROLE_WORDS[role].summary}>{ROLE_WORDS[role].label}</Explained>}
          />
        ))}
      </FieldGroup>
    </ActionDialog>
  );
}
