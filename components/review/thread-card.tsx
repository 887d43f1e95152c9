"use client";

import { Check, Reply, Send, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useSession } from "@/components/shell/session";
import { Person } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { startThread, type Thread, updateThread } from "@/lib/api/operations/reviews";
import { CommentInput, takeFocus } from "./comment-form";
import { type PendingComment, useReview } from "./review-state";
import { useUnsentText } from "./use-unsent-text";

export function Comment({
  author,
  body,
  children,
}: {
  author: string;
  body: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2">
        <Person name={author} className="font-medium" />
        {children}
      </div>
      {body && <PlainText className="mt-1 block pl-6.5">{body}</PlainText>}
    </div>
  );
}

export function ThreadCard({ thread }: { thread: Thread }): ReactNode {
  const { resolvedBy, isOutdated, excerpt, pointer, comments } = thread;
  const content = (
    <>
      {isOutdated && (
        <p className="bg-sunken px-3 py-2 text-faint text-xs">
          <Badge className="mr-2">Outdated</Badge>
          <PlainText className="font-mono">{`${pointer} was ${excerpt ?? "absent"}`}</PlainText>
        </p>
      )}
      {comments.map(({ id, author, body, createdAt }) => (
        <Comment key={id} author={author.name} body={body}>
          <Time at={createdAt} className="text-faint text-xs" />
        </Comment>
      ))}
      <ThreadActions thread={thread} />
    </>
  );
  if (!resolvedBy) return <Card className="shadow-control">{content}</Card>;
  const summary = (
    <span className="truncate text-muted">
      <Revealed>{`Resolved by ${resolvedBy.name}: ${comments[0]?.body}`}</Revealed>
    </span>
  );
  return (
    <Card>
      <Disclosure summary={summary}>
        <Card>{content}</Card>
      </Disclosure>
    </Card>
  );
}

function ThreadActions({ thread }: { thread: Thread }): ReactNode {
  const address = { number: useReview().change.number, thread: thread.id };
  const [unsent, setUnsent] = useUnsentText(thread);
  const [isReplying, setReplying] = useState(unsent !== "");
  function finish(): void {
    setUnsent("");
    setReplying(false);
  }
  const reply = useAction(updateThread, { inlineError: true, onSuccess: finish });
  const resolve = useAction(updateThread);
  if (!useSession().can("changes:write")) return null;

  if (isReplying) {
    return (
      <ActionForm
        action={reply}
        onSubmit={() => reply.mutate({ ...address, reply: unsent })}
        className="gap-2! bg-sunken p-2"
        footer={
          <div className="flex justify-end gap-2">
            <Button size="sm" variant="ghost" onClick={finish}>
              Cancel
            </Button>
            <Button size="sm" variant="primary" type="submit" busy={reply.isPending}>
              Post reply
            </Button>
          </div>
        }
      >
        <CommentInput
          ref={takeFocus}
          label="Your reply"
          value={unsent}
          onChange={({ target }) => setUnsent(target.value)}
        />
      </ActionForm>
    );
  }
  return (
    <div className="flex gap-1 bg-sunken p-1">
      <Button size="sm" variant="ghost" icon={Reply} onClick={() => setReplying(true)}>
        Reply
      </Button>
      <Button
        size="sm"
        variant="ghost"
        icon={Check}
        busy={resolve.isPending}
        onClick={() => resolve.mutate({ ...address, resolved: !thread.resolvedBy })}
      >
        {thread.resolvedBy ? "Reopen thread" : "Resolve"}
      </Button>
    </div>
  );
}

export function PendingCard({ comment }: { comment: PendingComment }): ReactNode {
  const { change, pending, setPending } = useReview();
  const { id, ...content } = comment;
  const drop = (): void => setPending(pending.filter((other) => other.id !== id));
  // A request that has ended takes no review, so this is then the only way to send it.
  const post = useAction(startThread, { onSuccess: drop });
  return (
    <Card className="border-warning/50 border-dashed">
      <Comment author={useSession().me.name} body={comment.body}>
        <Badge tone="warning">Pending</Badge>
        <span className="-my-1 ml-auto flex">
          <IconButton
            icon={Send}
            label="Post it now"
            disabled={post.isPending}
            onClick={() => post.mutate({ number: change.number, ...content })}
          />
          <IconButton icon={Trash2} label="Delete pending comment" onClick={drop} />
        </span>
      </Comment>
    </Card>
  );
}
