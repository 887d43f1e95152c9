"use client";

import { createContext, type ReactNode, useState } from "react";
import { useOperation } from "@/components/api/use-operation";
import { useSession } from "@/components/shell/session";
import { setUrlQuery, useUrlValue } from "@/components/shell/url-state";
import { useProvided } from "@/components/ui/use-provided";
import { useStored } from "@/components/ui/use-stored";
import type { ChangeDetail, ChangeItem } from "@/lib/api/operations/change-shapes";
import { listThreads, type NewComment, type Thread } from "@/lib/api/operations/reviews";
import { POLL_MS } from "./use-change";

export type PendingComment = NewComment & { id: string };

/** One person's reading of one change request. What is not yet sent stays in their browser. */
interface ReviewState {
  change: ChangeDetail;
  threads: Thread[];
  pending: PendingComment[];
  setPending: (comments: PendingComment[]) => void;
  /** The unsent summary of a review. */
  summary: string;
  setSummary: (summary: string) => void;
  isViewed: (item: ChangeItem) => boolean;
  setViewed: (item: ChangeItem, isViewed: boolean) => void;
  /** The item to open and scroll to. A new object asks again. */
  focus: { key: string } | undefined;
  showItem: (key: string) => void;
  /** The content that the reader began with. Polling must not swap it under an approval. */
  seenStamp: string | undefined;
  hasUnseenEdit: boolean;
  acknowledge: () => void;
}

const ReviewContext = createContext<ReviewState | undefined>(undefined);

export function ReviewProvider({
  change,
  children,
}: {
  change: ChangeDetail;
  children: ReactNode;
}): ReactNode {
  const { me } = useSession();
  const { number, stamp } = change;
  const threads =
    useOperation(listThreads, { number }, { refetchInterval: POLL_MS }).data?.threads ?? [];
  const [pending = [], storePending] = useStored<PendingComment[]>(`pending:${me.id}:${number}`);
  const [summary = "", storeSummary] = useStored<string>(`summary:${me.id}:${number}`);
  const [viewed = {}, storeViewed] = useStored<Record<string, string | undefined>>(
    `viewed:${me.id}:${number}`,
  );
  const [linkedItem] = useUrlValue("item");
  const [focus, setFocus] = useState(linkedItem ? { key: linkedItem } : undefined);
  const [seenStamp, setSeenStamp] = useState<string>();
  if (stamp && stamp !== seenStamp && (!seenStamp || !change.viewer.mayApprove))
    setSeenStamp(stamp);

  const state: ReviewState = {
    change,
    threads,
    pending,
    setPending: (comments) => storePending(comments.length > 0 ? comments : undefined),
    summary,
    setSummary: (text) => storeSummary(text || undefined),
    isViewed: ({ key, fingerprint }) => viewed[key] === fingerprint,
    setViewed: ({ key, fingerprint }, isViewed) =>
      storeViewed({ ...viewed, [key]: isViewed ? fingerprint : undefined }),
    focus,
    showItem(key) {
      setFocus({ key });
      setUrlQuery({ item: key });
    },
    seenStamp,
    hasUnseenEdit: stamp !== null && stamp !== seenStamp,
    acknowledge: () => setSeenStamp(stamp ?? undefined),
  };
  return <ReviewContext value={state}>{children}</ReviewContext>;
}

export function useReview(): ReviewState {
  return useProvided(ReviewContext);
}
