"use client";

import { ArrowDown } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { paths } from "@/components/shell/paths";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Time } from "@/components/ui/time";
import { listOf } from "@/lib/engine/text/phrases";
import { ChangeMenu } from "./change-menu";
import { latestDecisions } from "./decisions";
import { hasEnded, STATUS_LOOKS } from "./looks";
import { goToPublishBox } from "./publish-box";
import { useReview } from "./review-state";

export function ChangeHeading(): ReactNode {
  const { change } = useReview();
  const { author, baselineRelease } = change;
  const proposedAt = change.status === "draft" ? null : change.proposedAt;
  const otherEditors = change.editors.filter(({ id }) => id !== author.id).map(({ name }) => name);
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-start gap-2">
        <h2 className="wrap-anywhere min-w-0 flex-1 font-semibold text-xl tracking-tight">
          <Revealed>{change.title}</Revealed>{" "}
          <span className="font-normal text-faint">#{change.number}</span>
        </h2>
        {!hasEnded(change) && (
          <Button size="sm" icon={ArrowDown} className="@review:hidden" onClick={goToPublishBox}>
            {change.viewer.mayApprove ? "Decide" : "Checks"}
          </Button>
        )}
        {change.viewer.mayEdit && !hasEnded(change) && <ChangeMenu />}
      </div>
      <p className="text-muted">
        <StatusBadge look={STATUS_LOOKS[change.status]} className="mr-2 align-top" />
        <span className="font-medium text-ink">
          <Revealed>{author.name}</Revealed>
        </span>{" "}
        {proposedAt ? "proposed" : "started"} this <Time at={proposedAt ?? change.createdAt} />
        {otherEditors.length > 0 && <Revealed>{`, with ${listOf(otherEditors)}`}</Revealed>}
        {baselineRelease !== null && baselineRelease > 0 && (
          <>
            {" · compared with "}
            <Link href={paths.release(baselineRelease)} prefetch={false} className="link">
              release {baselineRelease}
            </Link>
          </>
        )}
      </p>
      {change.description && (
        <PlainText className="mt-1 max-w-2xl text-base">{change.description}</PlainText>
      )}
      {!hasEnded(change) && <Objections />}
    </div>
  );
}

/** What a request was sent back for. Its author should not have to scroll past the diff for it. */
function Objections(): ReactNode {
  const { change, threads, showItem } = useReview();
  const keys = new Set(change.items.map(({ key }) => key));
  const threadKey = threads.find(({ key, resolvedBy }) => key && keys.has(key) && !resolvedBy)?.key;
  return latestDecisions(change.reviews)
    .filter(({ decision, lapsed }) => decision === "request-changes" && !lapsed)
    .map(({ id, reviewer, body }) => (
      <Callout
        key={id}
        tone="warning"
        title={<Revealed>{`${reviewer.name} requested changes`}</Revealed>}
        className="mt-2"
        action={
          threadKey && (
            <Button size="sm" onClick={() => showItem(threadKey)}>
              See the comments
            </Button>
          )
        }
      >
        {body && <PlainText>{body}</PlainText>}
      </Callout>
    ));
}
