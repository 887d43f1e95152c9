"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useUrlValue } from "@/components/shell/url-state";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field, Input } from "@/components/ui/field";
import { getSignInOptions, signIn, startSingleSignOn } from "@/lib/api/operations/access";
import { AccessCard, SubmitButton } from "./access-card";
import { nextPageOf } from "./next-page";

export function SignInPage(): ReactNode {
  const options = useOperation(getSignInOptions, {});
  const [next] = useUrlValue("next");
  const [providerError] = useUrlValue("error");
  const destination = (): string => nextPageOf(next, location.origin);
  const password = useAction(signIn, {
    inlineError: true,
    refresh: false,
    onSuccess: () => location.assign(destination()),
  });
  const provider = useAction(startSingleSignOn, {
    refresh: false,
    onSuccess: ({ url }) => location.assign(url),
  });

  return (
    <AccessCard
      title="Sign in to Toolcharter"
      footnote="No account? Ask an admin for an invitation."
    >
      <Loaded query={options} rows={4}>
        {({ setupNeeded, singleSignOn }) => (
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
            {singleSignOn && (
              <>
                <Button
                  busy={provider.isPending}
                  onClick={() => provider.mutate({ next: destination() })}
                >
                  Continue with {singleSignOn.name}
                </Button>
                <p className="flex items-center gap-3 text-faint text-xs before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
                  or
                </p>
              </>
            )}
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
