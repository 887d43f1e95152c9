"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useUrlValue } from "@/components/shell/url-state";
import { Callout } from "@/components/ui/callout";
import { Field, Input } from "@/components/ui/field";
import { getSignInOptions, signIn } from "@/lib/api/operations/access";
import { AccessCard } from "./access-card";
import { SubmitButton } from "./access-fields";
import { nextPageOf } from "./next-page";
import { SingleSignOnButton } from "./single-sign-on-button";

export function SignInPage(): ReactNode {
  const options = useOperation(getSignInOptions, {});
  const [next] = useUrlValue("next");
  const [providerError] = useUrlValue("error");
  const password = useAction(signIn, {
    inlineError: true,
    refresh: false,
    onSuccess: () => location.assign(nextPageOf(next, location.origin)),
  });

  return (
    <AccessCard
      title="Sign in to Toolcharter"
      footnote="No account? Ask an admin for an invitation."
    >
      <Loaded query={options} rows={4}>
        {({ setupNeeded }) => (
          <>
            {setupNeeded && (
              <Callout tone="accent" title="This registry has no members yet">
                Open the link that it printed at start, or{" "}
                <Link href="/setup" className="link">
                  enter the setup code
                </Link>
                .
              </Callout>
            )}
            {providerError && (
              <Callout tone="danger" title="Single sign-on did not let you in">
                Try again, or ask an admin to invite the address that your provider has verified.
              </Callout>
            )}
            <SingleSignOnButton next={next} />
            <ActionForm
              action={password}
              onSubmit={({ text }) =>
                password.mutate({ email: text("email"), password: text("password") })
              }
              footer={
                <SubmitButton busy={password.isPending || password.isSuccess}>Sign in</SubmitButton>
              }
            >
              <Field label="Email">
                <Input name="email" type="email" autoComplete="username" required autoFocus />
              </Field>
              <Field label="Password">
                <Input name="password" type="password" autoComplete="current-password" required />
              </Field>
            </ActionForm>
          </>
        )}
      </Loaded>
    </AccessCard>
  );
}
