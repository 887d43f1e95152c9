"use client";

import { CircleCheck, GitPullRequest, Rocket, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { paths, withQuery } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import type { StatusLook } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import type { ChangeDetail } from "@/lib/api/operations/change-shapes";
import { publishChange, rerunChecks, updateChange } from "@/lib/api/operations/changes";
import { AWAITED, BlockerList } from "./blocker-list";
import { BoxGroup, BoxLine, CheckList } from "./check-list";
import { DECISION_LOOKS, hasEnded } from "./looks";
import { ReviewActions } from "./review-actions";
import { useReview } from "./review-state";

export const PUBLISH_BOX_ID = "publish";

const ALONE: StatusLook = { tone: "neutral", icon: CircleCheck, label: "Not needed" };

function titleOf({ status, blockers, release }: ChangeDetail): string {
  if (status === "published") return `Published as release ${release}`;
  if (status === "closed") return "Closed without publishing";
  return blockers.every(({ code }) => code === "breaking-reason")
    ? "Ready to publish"
    : "Not ready to publish";
}

/** Checks, reviews and every blocker, beside the one button that they hold back. */
export function PublishBox(): ReactNode {
  const { change } = useReview();
  return (
    <section
      id={PUBLISH_BOX_ID}
      aria-label="Publishing"
      tabIndex={-1}
      className="@review:sticky top-4 @review:max-h-[calc(100dvh-6.5rem)] overflow-y-auto rounded-lg shadow-control outline-none"
    >
      <Card>
        <h2 className="bg-sunken px-3.5 py-2.5 font-semibold">{titleOf(change)}</h2>
        {change.checkResults.length > 0 && <CheckList checks={change.checkResults} />}
        <Reviewers change={change} />
        {!hasEnded(change) && <BlockerList change={change} />}
        <div className="@review:sticky bottom-0 flex flex-col gap-2.5 bg-surface p-3.5 empty:hidden">
          {change.status === "published" ? (
            <Published change={change} />
          ) : (
            <NextSteps change={change} />
          )}
        </div>
      </Card>
    </section>
  );
}

function Reviewers({ change }: { change: ChangeDetail }): ReactNode {
  const { approvals, reviews, viewer } = change;
  const decisions = reviews.filter(({ decision }) => decision !== "comment");
  const latest = [...new Map(decisions.map((review) => [review.reviewer.id, review])).values()];
  const isAlone = viewer.publishesAlone && !hasEnded(change);
  if (latest.length === 0 && !isAlone) return null;
  return (
    <BoxGroup
      title="Reviews"
      aside={approvals.required > 0 && !isAlone && `${approvals.given} of ${approvals.required}`}
    >
      {isAlone && (
        <BoxLine look={ALONE} note="Until a second reviewer joins. The audit log will say so.">
          You can publish alone
        </BoxLine>
      )}
      {latest.map(({ id, reviewer, decision, lapsed }) => (
        <BoxLine
          key={id}
          look={lapsed ? AWAITED : DECISION_LOOKS[decision]}
          note={lapsed ?? undefined}
        >
          <span className={lapsed ? "text-faint line-through" : undefined}>
            <Revealed>{`${reviewer.name} ${DECISION_LOOKS[decision].label}`}</Revealed>
          </span>
        </BoxLine>
      ))}
    </BoxGroup>
  );
}

function NextSteps({ change }: { change: ChangeDetail }): ReactNode {
  const { number, status, blockers, viewer } = change;
  const mayWrite = useSession().can("changes:write");
  const open = useAction(updateChange);
  const rerun = useAction(rerunChecks);

  if (status === "draft" || status === "closed") {
    return (
      mayWrite && (
        <Button
          variant={status === "draft" ? "primary" : "secondary"}
          icon={GitPullRequest}
          busy={open.isPending}
          onClick={() => open.mutate({ number, state: "open" })}
        >
          {status === "draft" ? "Ready for review" : "Reopen"}
        </Button>
      )
    );
  }
  return (
    <>
      {mayWrite && blockers.some(({ code }) => code === "checks-unfinished") && (
        <Button icon={RotateCw} busy={rerun.isPending} onClick={() => rerun.mutate({ number })}>
          Run the checks again
        </Button>
      )}
      <ReviewActions />
      {viewer.mayPublish && <PublishForm change={change} />}
    </>
  );
}

function PublishForm({ change: { number, blockers, stamp } }: { change: ChangeDetail }): ReactNode {
  const action = useAction(publishChange, { inlineError: true, done: "Published" });
  const isBlocked = blockers.some(({ code }) => code !== "breaking-reason");
  const asksReason = !isBlocked && blockers.length > 0;
  return (
    <ActionForm
      action={action}
      onSubmit={({ optional }) =>
        action.mutate({ number, stamp: stamp ?? undefined, acceptBreaking: optional("reason") })
      }
      className="gap-2.5!"
      footer={
        <Button
          type="submit"
          icon={Rocket}
          variant={isBlocked ? "secondary" : asksReason ? "danger" : "primary"}
          disabled={isBlocked}
          busy={action.isPending}
        >
          Publish
        </Button>
      }
    >
      {asksReason && (
        <Field label="Reason for the breaking change" hint="Recorded with the release.">
          <Textarea name="reason" rows={2} required maxLength={2000} />
        </Field>
      )}
    </ActionForm>
  );
}

function Published({
  change: { release, publishedBy, breakingReason, servers },
}: {
  change: ChangeDetail;
}): ReactNode {
  const [server] = servers;
  return (
    <>
      <PlainText className="text-muted">{`Published by ${publishedBy?.name}${breakingReason ? `, with the reason: ${breakingReason}` : "."}`}</PlainText>
      {release !== null && (
        <ButtonLink href={paths.release(release)} icon={Rocket}>
          See release {release}
        </ButtonLink>
      )}
      {server && servers.length === 1 && (
        <ButtonLink href={withQuery(paths.server(server), { tab: "manifest" })}>
          Get the manifest
        </ButtonLink>
      )}
    </>
  );
}
