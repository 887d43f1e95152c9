"use client";

import { CircleCheck, GitPullRequest, Rocket, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { paths, withQuery } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import type { StatusLook } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import type { ChangeDetail } from "@/lib/api/operations/change-shapes";
import { rerunChecks, updateChange } from "@/lib/api/operations/changes";
import { AWAITED, BlockerList } from "./blocker-list";
import { BoxGroup, BoxLine } from "./box-parts";
import { CheckList } from "./check-list";
import { latestDecisions } from "./decisions";
import { DECISION_LOOKS, hasEnded } from "./looks";
import { isReady, PublishForm } from "./publish-form";
import { ReviewActions } from "./review-actions";
import { useReview } from "./review-state";

const BOX_ID = "publish";

export function goToPublishBox(): void {
  document.getElementById(BOX_ID)?.focus();
}

const ALONE: StatusLook = { tone: "neutral", icon: CircleCheck, label: "Not needed" };

function titleOf(change: ChangeDetail): string {
  const { status, release } = change;
  if (status === "published") return `Published as release ${release}`;
  if (status === "closed") return "Closed without publishing";
  return isReady(change) ? "Ready to publish" : "Not ready to publish";
}

/** Checks, reviews and every blocker, beside the one button that they hold back. */
export function PublishBox(): ReactNode {
  const { change } = useReview();
  return (
    <section
      id={BOX_ID}
      aria-label="Publishing"
      tabIndex={-1}
      className="@review:sticky top-4 @review:max-h-[calc(100dvh-6.5rem)] overflow-y-auto rounded-lg shadow-control outline-none"
    >
      <Card>
        <h2 className="bg-sunken px-3.5 py-2.5 font-semibold">{titleOf(change)}</h2>
        {change.checkResults.length > 0 && <CheckList checks={change.checkResults} />}
        <Reviewers change={change} />
        {!hasEnded(change) && !(isReady(change) && change.viewer.mayPublish) && (
          <BlockerList change={change} />
        )}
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
  const latest = latestDecisions(reviews);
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
  const { hasUnseenEdit, acknowledge } = useReview();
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
      {hasUnseenEdit && (
        <>
          <Callout tone="warning" title="This changed while you were reading">
            The page now shows the newer content.
          </Callout>
          <Button onClick={acknowledge}>I have read it again</Button>
        </>
      )}
      {mayWrite && blockers.some(({ code }) => code === "checks-unfinished") && (
        <Button icon={RotateCw} busy={rerun.isPending} onClick={() => rerun.mutate({ number })}>
          Run the checks again
        </Button>
      )}
      <ReviewActions />
      {viewer.mayPublish && !hasUnseenEdit && <PublishForm change={change} />}
    </>
  );
}

function Published({
  change: { release, publishedBy, breakingReason, servers },
}: {
  change: ChangeDetail;
}): ReactNode {
  const [server] = servers;
  const ending = breakingReason ? `, with the reason: ${breakingReason}` : ".";
  return (
    <>
      <PlainText className="text-muted">{`Published by ${publishedBy?.name}${ending}`}</PlainText>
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
