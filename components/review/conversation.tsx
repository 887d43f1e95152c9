"use client";

import { MessageSquare } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { SubjectName } from "@/components/contract/subject-name";
import { useSession } from "@/components/shell/session";
import { Badge, Status } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { Card, Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Review } from "@/lib/api/operations/change-shapes";
import type { Thread } from "@/lib/api/operations/reviews";
import { subjectOfKey } from "@/lib/engine/contract/subject";
import { NewCommentForm } from "./comment-form";
import { DECISION_LOOKS } from "./looks";
import { useReview } from "./review-state";
import { Comment, ThreadCard } from "./thread-card";

/** Reviews and threads in the order of time. A thread on an item is read in that item's diff. */
export function Conversation(): ReactNode {
  const { change, threads } = useReview();
  const mayComment = useSession().can("changes:write");
  const keys = new Set(change.items.map(({ key }) => key));
  const entries = [
    ...change.reviews.map((review) => ({
      id: `review ${review.id}`,
      at: review.createdAt,
      content: <ReviewCard review={review} />,
    })),
    ...threads.map((thread) => ({
      id: `thread ${thread.id}`,
      at: thread.comments[0]?.createdAt ?? "",
      content:
        thread.key && keys.has(thread.key) ? (
          <ThreadLink thread={thread} itemKey={thread.key} />
        ) : (
          <ThreadCard thread={thread} />
        ),
    })),
  ].sort((left, right) => left.at.localeCompare(right.at));

  if (entries.length === 0 && !mayComment) return null;
  return (
    <Section title="Conversation">
      <div className="flex flex-col gap-2">
        {entries.map(({ id, content }) => (
          <Fragment key={id}>{content}</Fragment>
        ))}
        {mayComment && <NewCommentForm anchor={{ side: "after", pointer: "" }} />}
      </div>
    </Section>
  );
}

function ReviewCard({
  review: { reviewer, decision, body, createdAt, lapsed },
}: {
  review: Review;
}): ReactNode {
  return (
    <Card>
      <Comment author={reviewer.name} body={body}>
        <Status {...DECISION_LOOKS[decision]} />
        <Time at={createdAt} className="text-faint text-xs" />
        {lapsed && (
          <>
            <Badge>Lapsed</Badge>
            <span className="text-faint text-xs">{lapsed}</span>
          </>
        )}
      </Comment>
    </Card>
  );
}

function ThreadLink({ thread, itemKey }: { thread: Thread; itemKey: string }): ReactNode {
  const { showItem } = useReview();
  const [first] = thread.comments;
  return (
    <button
      type="button"
      data-row
      onClick={() => showItem(itemKey)}
      className="flex h-8 items-center gap-2 rounded-md px-4 text-left text-muted hover:bg-sunken"
    >
      <MessageSquare className="size-3.5 shrink-0 text-faint" />
      <span className="min-w-0 flex-1 truncate">
        <Revealed>{`${first?.author.name}: ${first?.body}`}</Revealed>
      </span>
      {thread.resolvedBy && <Badge>Resolved</Badge>}
      <SubjectName subject={subjectOfKey(itemKey)} className="max-w-2/5!" />
    </button>
  );
}
