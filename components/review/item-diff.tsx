"use client";

import clsx from "clsx";
import { MessageSquarePlus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { ChangeRows, changeKey } from "@/components/contract/change-row";
import { diffTextOf, useDiffLayout } from "@/components/contract/diff-layout";
import { FindingRows } from "@/components/contract/lint-findings";
import { codeList, Sentence } from "@/components/contract/sentence";
import { VERDICT_LOOKS, VerdictBadge } from "@/components/contract/verdict-badge";
import { JsonDiff } from "@/components/monaco/json-diff";
import type { DiffAnnotation } from "@/components/monaco/types";
import { useSession } from "@/components/shell/session";
import { TONE_FILL } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Card } from "@/components/ui/section";
import type { ChangeItemDetail } from "@/lib/api/operations/change-shapes";
import { describeSubject } from "@/lib/engine/contract/subject";
import { type Change, mayBreak } from "@/lib/engine/diff/types";
import { countOf, listOf } from "@/lib/engine/text/phrases";
import { anchorOf, NewCommentForm } from "./comment-form";
import { useReview } from "./review-state";
import { PendingCard, ThreadCard } from "./thread-card";
import type { Anchor } from "./use-unsent-text";

const MOST_LINE_FINDINGS = 20;

/** An item's two documents, with findings and comments on their lines. */
export function ItemDiff({ item }: { item: ChangeItemDetail }): ReactNode {
  const { threads, pending } = useReview();
  const mayComment = useSession().can("changes:write");
  const [layout] = useDiffLayout();
  const [composing, setComposing] = useState<Anchor>();
  const [before, after] = useMemo(() => [diffTextOf(item.before), diffTextOf(item.after)], [item]);
  const isOwn = ({ key }: { key?: string | null }): boolean => key === item.key;

  const comments: (DiffAnnotation & { isOutdated?: boolean })[] = [
    ...threads.filter(isOwn).map((thread) => ({
      ...thread,
      key: `thread ${thread.id}`,
      content: <ThreadCard thread={thread} />,
    })),
    ...pending.filter(isOwn).map((comment) => ({
      ...comment,
      key: comment.id,
      content: <PendingCard comment={comment} />,
    })),
  ];
  if (composing) {
    const content = (
      <NewCommentForm
        anchor={{ ...composing, key: item.key }}
        onClose={() => setComposing(undefined)}
      />
    );
    comments.push({ ...composing, key: `new ${composing.side} ${composing.pointer}`, content });
  }
  const hasDiff = before !== after;
  const onLines = comments.filter(
    ({ pointer, isOutdated }) => hasDiff && pointer !== "" && !isOutdated,
  );
  const below = comments.filter((comment) => !onLines.includes(comment));
  const findings = item.changes
    .filter(({ severity }) => mayBreak(severity))
    .slice(0, MOST_LINE_FINDINGS);

  return (
    <div className="divide-y">
      {hasDiff ? (
        <JsonDiff
          before={before}
          after={after}
          label={describeSubject(item)}
          layout={layout}
          annotations={[
            ...findings.map((change) => ({
              key: changeKey(change),
              ...anchorOf(change),
              content: <LineFinding change={change} />,
            })),
            ...onLines.map((comment) => ({
              ...comment,
              content: <div className="max-w-2xl px-3 py-2">{comment.content}</div>,
            })),
          ]}
          onComment={mayComment ? (side, pointer) => setComposing({ side, pointer }) : undefined}
        />
      ) : (
        <p className="px-3 py-2 text-muted sm:pl-8.5">
          Its own text is unchanged.
          {item.via.length > 0 && <Sentence>{` It uses ${codeList(item.via)}.`}</Sentence>}
        </p>
      )}
      {!hasDiff && <ChangeRows changes={item.changes} opensFirst />}
      <div className="relative min-h-9">
        <ItemFacts item={item} changes={hasDiff ? item.changes : []} />
        {mayComment && (
          <IconButton
            icon={MessageSquarePlus}
            label="Add a comment"
            className="absolute top-1 right-1.5"
            onClick={() => setComposing({ side: "after", pointer: "" })}
          />
        )}
      </div>
      {below.length > 0 && (
        <div className="flex flex-col gap-2 p-2">
          {below.map(({ key, content }) => (
            <div key={key}>{content}</div>
          ))}
        </div>
      )}
    </div>
  );
}

function LineFinding({ change }: { change: Change }): ReactNode {
  const { tone } = VERDICT_LOOKS[change.severity];
  return (
    <p className={clsx("flex items-start gap-2 border-y px-3 py-1.5", TONE_FILL[tone])}>
      <VerdictBadge verdict={change.severity} />
      <Sentence>{change.message}</Sentence>
    </p>
  );
}

/** What the checks found about one item, folded away until it is wanted. */
function ItemFacts({ item, changes }: { item: ChangeItemDetail; changes: Change[] }): ReactNode {
  const newFindings = item.findings.filter(({ isNew }) => isNew);
  const failed = item.examples.filter(({ passed }) => !passed);
  const lossy = item.exportLosses.filter(({ count }) => count > 0);
  const summary = [
    changes.length > 0 && countOf(changes.length, "change"),
    item.examples.length > 0 &&
      `${item.examples.length - failed.length} of ${countOf(item.examples.length, "example")} passing`,
    newFindings.length > 0 && countOf(newFindings.length, "new lint finding"),
    lossy.length > 0 && `rules lost in ${countOf(lossy.length, "export")}`,
  ].filter(Boolean);

  if (summary.length === 0) return null;
  return (
    <Disclosure summary={<span className="pr-7 text-muted">{summary.join(" · ")}</span>}>
      <Card className="empty:hidden">
        <ChangeRows changes={changes} />
        <FindingRows findings={newFindings} />
      </Card>
      {item.examples.map(({ name, passed, message }) => (
        <p key={name} className={passed ? "text-muted" : "text-danger"}>
          <Sentence>{`Example \`${name}\` ${passed ? "passes." : `fails. ${message ?? ""}`}`}</Sentence>
        </p>
      ))}
      {lossy.length > 0 && (
        <p className="text-muted">
          Rules that a provider cannot carry, and that the gateway still enforces:{" "}
          {listOf(lossy.map(({ target, count }) => `${count} in ${target}`))}.
        </p>
      )}
    </Disclosure>
  );
}
