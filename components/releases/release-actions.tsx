"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { ArrowUpFromLine, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { ActionDialog, ErrorNotice } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { Sentence } from "@/components/contract/sentence";
import { ToolDifferences } from "@/components/contract/tool-differences";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { paths } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { Callout } from "@/components/ui/callout";
import { DialogButton } from "@/components/ui/dialog-button";
import { Field, Textarea } from "@/components/ui/field";
import { Name, Row } from "@/components/ui/row";
import { Card } from "@/components/ui/section";
import { Progress } from "@/components/ui/states";
import type { InputOf } from "@/lib/api/operations/define";
import {
  previewPromotion,
  previewRollback,
  promoteRelease,
  type ReleaseOutcome,
  type ReleasePreview,
  rollBack,
} from "@/lib/api/operations/releases";

/** The difference on screen is the one that is acted on, so it changes only after a refusal. */
const WHILE_OPEN = { gcTime: 0, staleTime: Number.POSITIVE_INFINITY };

type RollbackTarget = InputOf<typeof previewRollback>;

function useShowRelease(onClose: () => void): (outcome: ReleaseOutcome) => void {
  const router = useRouter();
  return ({ release, environment }) => {
    onClose();
    if (release === null) {
      toast(`This is already served in ${environment}.`);
      return;
    }
    toast.success(`Release ${release} is now served in ${environment}.`);
    router.push(paths.release(release));
  };
}

export function PromoteButton({
  number,
  environment,
}: {
  number: number;
  environment: string;
}): ReactNode {
  if (!useSession().can("releases:manage")) return null;
  return (
    <DialogButton
      variant="primary"
      icon={ArrowUpFromLine}
      dialog={(close) => (
        <PromoteDialog number={number} environment={environment} onClose={close} />
      )}
    >
      Promote to {environment}
    </DialogButton>
  );
}

function PromoteDialog({
  number,
  environment,
  onClose,
}: {
  number: number;
  environment: string;
  onClose: () => void;
}): ReactNode {
  const preview = useOperation(previewPromotion, { number }, WHILE_OPEN);
  const action = useAction(promoteRelease, {
    inlineError: true,
    onSuccess: useShowRelease(onClose),
  });
  return (
    <ActionDialog
      wide
      title={`Promote release ${number} to ${environment}`}
      description={`Its content stays exactly as it is. This is what changes for agents in ${environment}.`}
      submitLabel="Promote"
      disabled={!preview.isSuccess}
      action={action}
      onSubmit={() => action.mutate({ number, stamp: preview.data?.stamp })}
      onClose={onClose}
    >
      <Preview query={preview} />
    </ActionDialog>
  );
}

export function RollbackButton({
  target,
  title,
  label = "Roll back",
}: {
  target: RollbackTarget;
  title: string;
  label?: string;
}): ReactNode {
  if (!useSession().can("releases:manage")) return null;
  return (
    <DialogButton
      icon={Undo2}
      dialog={(close) => <RollbackDialog target={target} title={title} onClose={close} />}
    >
      {label}
    </DialogButton>
  );
}

function RollbackDialog({
  target,
  title,
  onClose,
}: {
  target: RollbackTarget;
  title: string;
  onClose: () => void;
}): ReactNode {
  const preview = useOperation(previewRollback, target, WHILE_OPEN);
  const action = useAction(rollBack, { inlineError: true, onSuccess: useShowRelease(onClose) });
  return (
    <ActionDialog
      wide
      danger
      title={title}
      description="Earlier content is served again at once, as a new release. Its owners are told."
      submitLabel="Roll back"
      disabled={!preview.isSuccess}
      action={action}
      onSubmit={({ text }) =>
        action.mutate({ ...target, reason: text("reason"), stamp: preview.data?.stamp })
      }
      onClose={onClose}
    >
      <Preview query={preview} />
      {!preview.isError && (
        <Field label="Reason" hint="Recorded with the release.">
          <Textarea name="reason" rows={2} required maxLength={2000} />
        </Field>
      )}
    </ActionDialog>
  );
}

function Preview({ query }: { query: UseQueryResult<ReleasePreview> }): ReactNode {
  if (query.isError) return <ErrorNotice error={query.error} />;
  if (!query.data) return <Progress className="py-4">Working out the difference…</Progress>;
  const { manifests, warnings, environment } = query.data;
  return (
    <>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          <Sentence>{warning}</Sentence>
        </Callout>
      ))}
      {manifests.length === 0 && <Callout>Nothing changes for agents in {environment}.</Callout>}
      {manifests.map(({ name, verdict, tools }) => (
        <Card key={name}>
          <Row>
            <Name className="flex-1 text-sm">{name}</Name>
            <VerdictBadge verdict={verdict} />
          </Row>
          <ToolDifferences tools={tools} />
        </Card>
      ))}
    </>
  );
}
