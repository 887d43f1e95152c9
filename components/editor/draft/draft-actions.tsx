import { useMutation, useQueryClient } from "@tanstack/react-query";
import { GitPullRequestArrow, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { api } from "@/components/api/client";
import { BadgedSentence } from "@/components/contract/badged-sentence";
import { VERDICT_LOOKS } from "@/components/contract/verdict-badge";
import { usePageCommands } from "@/components/shell/page-commands";
import { paths } from "@/components/shell/paths";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field, Input, Textarea } from "@/components/ui/field";
import { updateChange } from "@/lib/api/operations/changes";
import type { Change } from "@/lib/engine/diff/types";
import { countOf } from "@/lib/engine/text/phrases";
import { type Analysis, useDesigner, useProblems } from "../designer-context";
import type { Draft } from "./use-draft";

interface DialogProps {
  draft: Draft;
  onClose: () => void;
}

export function DraftActions({
  draft,
  diff,
}: { draft: Draft } & Pick<Analysis, "diff">): ReactNode {
  const { state } = draft;
  const [dialog, setDialog] = useState<"discard" | "propose">();
  const { change, edit } = state.remote;
  const isEdited = edit !== null || state.status !== "saved";
  const dialogProps = { draft, onClose: () => setDialog(undefined) };
  const propose = {
    label: "Propose change",
    icon: GitPullRequestArrow,
    run: () => setDialog("propose"),
  };
  const discard = { label: "Discard edits", icon: Trash2, run: () => setDialog("discard") };
  const offered = change?.state === "open" ? [discard] : [propose, discard];
  usePageCommands(isEdited ? offered : []);
  return (
    <>
      {isEdited && (
        <Button size="sm" variant="ghost" onClick={discard.run}>
          Discard
        </Button>
      )}
      {change?.state === "open" ? (
        <ButtonLink
          size="sm"
          variant="primary"
          icon={GitPullRequestArrow}
          href={paths.change(change.number)}
        >
          View change request
        </ButtonLink>
      ) : (
        <Button
          size="sm"
          variant="primary"
          icon={GitPullRequestArrow}
          disabled={!isEdited}
          onClick={propose.run}
        >
          Propose change
        </Button>
      )}
      {dialog === "discard" && <DiscardDialog {...dialogProps} />}
      {dialog === "propose" && (
        <ProposeDialog {...dialogProps} changes={diff.output?.changes ?? []} />
      )}
    </>
  );
}

function DiscardDialog({ draft: { session, state }, onClose }: DialogProps): ReactNode {
  const { remote } = state;
  const router = useRouter();
  const discard = useMutation({
    mutationFn: () => session.discard(),
    onSuccess: () => (remote.published ? onClose() : router.push("/")),
  });
  return (
    <ActionDialog
      danger
      title="Discard your edits?"
      description={
        remote.published
          ? `It goes back to version ${remote.published.version}.`
          : "It was never published, so nothing of it remains."
      }
      submitLabel="Discard edits"
      action={discard}
      onSubmit={() => discard.mutate()}
      onClose={onClose}
    />
  );
}

const CHANGES_SHOWN = 4;

function ProposeDialog({
  draft: { subject, session, state },
  changes,
  onClose,
}: DialogProps & { changes: Change[] }): ReactNode {
  const { remote } = state;
  const router = useRouter();
  const queryClient = useQueryClient();
  const { syntaxError } = useDesigner();
  const problems = useProblems();
  const propose = useMutation({
    mutationFn: async (request: { title: string; description?: string }) =>
      api.call(updateChange, { ...request, number: await session.savedChange(), state: "open" }),
    onSuccess({ number }) {
      queryClient.invalidateQueries({ refetchType: "none" });
      router.push(paths.change(number));
    },
  });
  const invalid = problems.filter(({ severity }) => severity === "error");
  return (
    <ActionDialog
      title="Propose this change"
      description="Reviewers are asked to look at it. You can keep editing until it is published."
      submitLabel="Open change request"
      disabled={syntaxError !== undefined}
      action={{ isPending: propose.isPending || propose.isSuccess, error: propose.error }}
      onSubmit={({ text, optional }) =>
        propose.mutate({ title: text("title"), description: optional("description") })
      }
      onClose={onClose}
    >
      <Field label="Title">
        <Input
          name="title"
          required
          maxLength={200}
          defaultValue={
            remote.change?.title || `${remote.published ? "Update" : "Add"} ${subject.name}`
          }
        />
      </Field>
      <Field label="Description" hint="Why it is needed. What it does is worked out for reviewers.">
        <Textarea name="description" />
      </Field>
      {changes.length > 0 && (
        <ul
          aria-label="What changes"
          className="flex flex-col gap-1.5 rounded-lg border bg-sunken p-3"
        >
          {changes.slice(0, CHANGES_SHOWN).map(({ severity, message }, index) => (
            <li key={index} className="flex">
              <BadgedSentence look={VERDICT_LOOKS[severity]} message={message} />
            </li>
          ))}
          {changes.length > CHANGES_SHOWN && (
            <li className="text-faint text-xs">and {changes.length - CHANGES_SHOWN} more</li>
          )}
        </ul>
      )}
      {invalid.length > 0 && (
        <Callout tone="warning">
          {syntaxError
            ? `Mend the JSON first: ${syntaxError.message}`
            : `${countOf(invalid.length, "error")} may keep it from being published until mended.`}
        </Callout>
      )}
    </ActionDialog>
  );
}
