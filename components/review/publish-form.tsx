"use client";

import { Rocket } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { toast } from "sonner";
import { ActionForm } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useEnvironments } from "@/components/releases/use-places";
import { usePageCommands } from "@/components/shell/page-commands";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import type { ChangeDetail } from "@/lib/api/operations/change-shapes";
import { publishChange } from "@/lib/api/operations/changes";

/** A missing reason holds nothing up, since the form asks for it. */
export function isReady({ blockers }: ChangeDetail): boolean {
  return blockers.every(({ code }) => code === "breaking-reason");
}

export function PublishForm({ change }: { change: ChangeDetail }): ReactNode {
  const { number, blockers, stamp } = change;
  const action = useAction(publishChange, {
    inlineError: true,
    onSuccess: ({ environment }) => toast.success(`Published to ${environment}`),
  });
  const [first, ...later] = useEnvironments();
  const reason = useRef<HTMLTextAreaElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const isBlocked = !isReady(change);
  const asksReason = !isBlocked && blockers.length > 0;
  // It leads to the button and does not press it: a slip in the palette must not release anything.
  const lead = (): void => (reason.current ?? button.current)?.focus();
  usePageCommands(isBlocked ? [] : [{ label: "Publish…", icon: Rocket, run: lead }]);
  return (
    <ActionForm
      action={action}
      onSubmit={({ optional }) =>
        action.mutate({ number, stamp: stamp ?? undefined, acceptBreaking: optional("reason") })
      }
      className="gap-2.5!"
      footer={
        <>
          <Button
            ref={button}
            type="submit"
            icon={Rocket}
            variant={isBlocked ? "secondary" : asksReason ? "danger" : "primary"}
            disabled={isBlocked}
            busy={action.isPending}
          >
            Publish
          </Button>
          {later.length > 0 && (
            <p className="text-faint text-xs">It goes to {first}, and is promoted from there.</p>
          )}
        </>
      }
    >
      {asksReason && (
        <Field label="Reason for the breaking change" hint="Recorded with the release.">
          <Textarea ref={reason} name="reason" rows={2} required maxLength={2000} />
        </Field>
      )}
    </ActionForm>
  );
}
