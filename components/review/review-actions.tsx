"use client";

import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { type Action, useAction } from "@/components/api/use-action";
import { usePageCommands } from "@/components/shell/page-commands";
import { useSession } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox, Explained, FieldGroup } from "@/components/ui/field";
import type { ReviewDecision } from "@/lib/api/operations/change-shapes";
import type { InputOf } from "@/lib/api/operations/define";
import { submitReview } from "@/lib/api/operations/reviews";
import { countOf } from "@/lib/engine/text/phrases";
import { CommentInput } from "./comment-form";
import { latestDecisions } from "./decisions";
import { DECISION_LOOKS } from "./looks";
import { useReview } from "./review-state";
import { PendingCard } from "./thread-card";

const DECISIONS: { value: ReviewDecision; label: string; effect: string }[] = [
  { value: "comment", label: "Comment", effect: "Give feedback without deciding." },
  {
    value: "approve",
    label: "Approve",
    effect: "Covers exactly this content. Any edit makes it lapse.",
  },
  {
    value: "request-changes",
    label: "Request changes",
    effect: "Blocks publishing until you approve.",
  },
];

function useSubmitReview(
  onSuccess?: () => void,
): [Action<typeof submitReview>, (decision: ReviewDecision, body?: string) => void] {
  const { change, pending, setPending, setSummary, seenStamp } = useReview();
  const action = useAction(submitReview, {
    inlineError: onSuccess !== undefined,
    onSuccess() {
      setPending([]);
      setSummary("");
      onSuccess?.();
    },
  });
  const comments: InputOf<typeof submitReview>["comments"] = pending.map(
    ({ id: _, ...comment }) => comment,
  );
  const submit = (decision: ReviewDecision, body?: string): void =>
    action.mutate({
      number: change.number,
      decision,
      body,
      comments,
      stamp: decision === "comment" ? undefined : seenStamp,
    });
  return [action, submit];
}

/** What a reviewer can do about an open request. */
export function ReviewActions(): ReactNode {
  const { change, pending, summary, hasUnseenEdit } = useReview();
  const { me, can } = useSession();
  const [writing, setWriting] = useState<ReviewDecision>();
  const [approval, submit] = useSubmitReview();
  const { mayApprove, whyNotApprove, publishesAlone } = change.viewer;
  const hasApproved = latestDecisions(change.reviews).some(
    ({ reviewer, decision, lapsed }) => reviewer.id === me.id && decision === "approve" && !lapsed,
  );
  const isOffered = can("changes:review") && (!publishesAlone || pending.length > 0);
  usePageCommands(
    (isOffered && mayApprove && !hasUnseenEdit ? DECISIONS : []).map(({ value, label }) => ({
      label: `${label}…`,
      icon: DECISION_LOOKS[value].icon,
      run: () => setWriting(value),
    })),
  );
  if (!isOffered) return null;

  return (
    <>
      {!mayApprove && whyNotApprove && <p className="text-faint text-xs">{whyNotApprove}</p>}
      <div className="flex gap-2 *:flex-1 empty:hidden">
        {(mayApprove || pending.length > 0) && (
          <Button onClick={() => setWriting("comment")}>
            {pending.length > 0 ? `Finish review (${pending.length})` : "Write a review"}
          </Button>
        )}
        {mayApprove && !hasApproved && !hasUnseenEdit && (
          <Button
            variant="primary"
            icon={Check}
            busy={approval.isPending}
            disabled={!change.stamp}
            // An unsent summary may have been written for another decision, so it is shown first.
            onClick={() => (summary ? setWriting("approve") : submit("approve"))}
          >
            Approve
          </Button>
        )}
      </div>
      {writing && <ReviewDialog initial={writing} onClose={() => setWriting(undefined)} />}
    </>
  );
}

function ReviewDialog({
  initial,
  onClose,
}: {
  initial: ReviewDecision;
  onClose: () => void;
}): ReactNode {
  const { change, pending, summary, setSummary, hasUnseenEdit } = useReview();
  const [action, submit] = useSubmitReview(onClose);
  const [decision, setDecision] = useState(initial);
  return (
    <ActionDialog
      title="Finish your review"
      description={
        pending.length > 0 &&
        `${countOf(pending.length, "pending comment")} will be posted with it.`
      }
      submitLabel="Submit review"
      disabled={hasUnseenEdit && decision !== "comment"}
      action={action}
      onSubmit={({ text }) => submit(decision, text("body"))}
      onClose={onClose}
    >
      <CommentInput
        label="Summary"
        defaultValue={summary}
        onChange={({ target }) => setSummary(target.value)}
        required={decision !== "approve" && pending.length === 0}
      />
      <FieldGroup label="Decision">
        {DECISIONS.filter(({ value }) => value === "comment" || change.viewer.mayApprove).map(
          ({ value, label, effect }) => (
            <Checkbox
              key={value}
              type="radio"
              name="decision"
              checked={value === decision}
              onChange={() => setDecision(value)}
              label={<Explained by={effect}>{label}</Explained>}
            />
          ),
        )}
      </FieldGroup>
      {hasUnseenEdit && (
        <Callout tone="warning">
          The request has changed. Read it again before you decide; your summary is kept.
        </Callout>
      )}
      {pending.map((comment) => (
        <PendingCard key={comment.id} comment={comment} />
      ))}
    </ActionDialog>
  );
}
