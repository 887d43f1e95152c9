"use client";

import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { statusOf } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { RestoreButton } from "@/components/settings/backup-buttons";
import { useUrlValue } from "@/components/shell/url-state";
import { ButtonLink } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { getSignInOptions, setup } from "@/lib/api/operations/access";
import { AccessCard } from "./access-card";
import { NameField, NewPasswordField, SubmitButton } from "./access-fields";

export function SetupPage(): ReactNode {
  const options = useOperation(getSignInOptions, {});
  const [linkedCode] = useUrlValue("code");
  const action = useAction(setup, {
    inlineError: true,
    refresh: false,
    onSuccess: () => location.replace("/"),
  });

  if (options.data?.setupNeeded === false) {
    return (
      <AccessCard title="This registry is already set up" lead="The setup link works only once.">
        <ButtonLink href="/sign-in" variant="primary">
          Sign in
        </ButtonLink>
      </AccessCard>
    );
  }

  const asksForCode = linkedCode === undefined || statusOf(action.error) === 403;
  return (
    <AccessCard
      title="Set up Toolcharter"
      lead="Create the first admin. You can publish alone until a reviewer joins."
      footnote={<RestoreButton setup={{ code: linkedCode }} />}
    >
      <Loaded query={options} rows={5}>
        {() => (
          <ActionForm
            action={action}
            onSubmit={({ text }) =>
              action.mutate({
                code: text("code"),
                name: text("name"),
                email: text("email"),
                password: text("password"),
                startSession: true,
              })
            }
            footer={
              <SubmitButton busy={action.isPending || action.isSuccess}>Create admin</SubmitButton>
            }
          >
            <NameField />
            <Field label="Email">
              <Input name="email" type="email" autoComplete="username" required />
            </Field>
            <NewPasswordField />
            <Field
              label="Setup code"
              hint="The registry prints it at start."
              className={asksForCode ? undefined : "hidden!"}
            >
              <Input name="code" defaultValue={linkedCode} autoComplete="off" required />
            </Field>
          </ActionForm>
        )}
      </Loaded>
    </AccessCard>
  );
}
