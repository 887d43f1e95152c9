"use client";

import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { statusOf } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useUrlValue } from "@/components/shell/url-state";
import { ButtonLink } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { acceptInvitation, previewInvitation } from "@/lib/api/operations/access";
import { AccessCard } from "./access-card";
import { NameField, NewPasswordField, SubmitButton } from "./access-fields";
import { SingleSignOnButton } from "./single-sign-on-button";

export function InvitePage(): ReactNode {
  const [code] = useUrlValue("code");
  const preview = useOperation(previewInvitation, code ? { code } : undefined);
  const action = useAction(acceptInvitation, {
    inlineError: true,
    refresh: false,
    onSuccess: () => location.replace("/"),
  });

  if (code === undefined || statusOf(preview.error) === 403) {
    return (
      <AccessCard
        title="This invitation does not work"
        lead="It was used, withdrawn or mistyped, or it has expired. Ask an admin for a new link."
      >
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </AccessCard>
    );
  }

  return (
    <AccessCard
      title="Join Toolcharter"
      lead={
        preview.data &&
        `${preview.data.invitedBy} invited you, with the role of ${preview.data.role}.`
      }
    >
      {preview.data && <SingleSignOnButton />}
      <Loaded query={preview} rows={5}>
        {({ email }) => (
          <ActionForm
            action={action}
            onSubmit={({ text }) =>
              action.mutate({
                code,
                name: text("name"),
                password: text("password"),
                startSession: true,
              })
            }
            footer={<SubmitButton busy={action.isPending || action.isSuccess}>Join</SubmitButton>}
          >
            <Field label="Email">
              <Input value={email} autoComplete="username" readOnly className="text-muted!" />
            </Field>
            <NameField />
            <NewPasswordField />
          </ActionForm>
        )}
      </Loaded>
    </AccessCard>
  );
}
