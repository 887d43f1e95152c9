"use client";

import type { ComponentProps, ReactNode } from "react";
import { ActionForm } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useSession } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { startThread } from "@/lib/api/operations/reviews";
import type { Change } from "@/lib/engine/diff/types";
import { hasEnded } from "./looks";
import { useReview } from "./review-state";
import { type Anchor, useUnsentText } from "./use-unsent-text";

/** A change sits on its line in the newer document, or in the older one if it is gone. */
export function anchorOf({ pointer, beforePointer, afterPointer }: Change): Anchor {
  if (afterPointer === undefined && beforePointer !== undefined)
    return { side: "before", pointer: beforePointer };
  return { side: "after", pointer: afterPointer ?? pointer };
}

/**
 * A form that opens, or comes back with its unsent text, takes the focus from anything but another
 * form or the inbox's queue. Typing goes on at the end.
 */
export function takeFocus(input: HTMLTextAreaElement | null): void {
  if (!input || document.activeElement?.closest("form, [data-queue]")) return;
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

/** Ctrl+Enter sends its form. */
export function CommentInput({
  label,
  ...rest
}: ComponentProps<"textarea"> & { label: string }): ReactNode {
  return (
    <Textarea
      name="body"
      aria-label={label}
      placeholder={label}
      required
      maxLength={20_000}
      onKeyDown={(event) => {
        // Inside a diff, the editor would take these keys for its own.
        const opensPalette = event.key === "k" && (event.ctrlKey || event.metaKey);
        if (!opensPalette) event.stopPropagation();
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
          event.currentTarget.form?.requestSubmit();
      }}
      {...rest}
    />
  );
}

/** Without `onClose`, the form stays, ready for the next comment. */
export function NewCommentForm({
  anchor,
  onClose,
}: {
  anchor: Anchor;
  onClose?: () => void;
}): ReactNode {
  const { change, pending, setPending } = useReview();
  const isReviewable = !hasEnded(change) && change.status !== "draft";
  const batches = useSession().can("changes:review") && isReviewable && anchor.key !== undefined;
  const [body, setBody] = useUnsentText(anchor);

  function finish(): void {
    setBody("");
    onClose?.();
  }
  const action = useAction(startThread, { inlineError: true, onSuccess: finish });
  const postNow = (): void => action.mutate({ number: change.number, ...anchor, body });
  function addToReview(): void {
    setPending([...pending, { ...anchor, body, id: `${Date.now()}-${pending.length}` }]);
    finish();
  }

  const isEmpty = body.trim() === "";
  return (
    <ActionForm
      action={action}
      onSubmit={() => !isEmpty && (batches ? addToReview() : postNow())}
      className="gap-2!"
      footer={
        <div className="flex flex-wrap justify-end gap-2">
          {onClose && (
            <Button size="sm" variant="ghost" onClick={finish}>
              Cancel
            </Button>
          )}
          {batches && (
            <Button size="sm" disabled={isEmpty} busy={action.isPending} onClick={postNow}>
              Post now
            </Button>
          )}
          <Button
            size="sm"
            type="submit"
            variant={onClose ? "primary" : "secondary"}
            disabled={isEmpty}
            busy={!batches && action.isPending}
          >
            {batches ? "Add to review" : "Post comment"}
          </Button>
        </div>
      }
    >
      <CommentInput
        label={anchor.key ? "Comment on this place" : "Comment on this request"}
        ref={onClose && takeFocus}
        value={body}
        onChange={({ target }) => setBody(target.value)}
      />
    </ActionForm>
  );
}
