"use client";

import { FileDiff, MessageSquarePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { BadgedSentence } from "@/components/contract/badged-sentence";
import { ChangeEvidence, changeKey } from "@/components/contract/change-row";
import { Sentence } from "@/components/contract/sentence";
import { SubjectName } from "@/components/contract/subject-name";
import { VERDICT_LOOKS } from "@/components/contract/verdict-badge";
import { useSession } from "@/components/shell/session";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { PlainText } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { getAtPointer } from "@/lib/engine/json/pointer";
import { listOf } from "@/lib/engine/text/phrases";
import { anchorOf, NewCommentForm } from "./comment-form";
import { type ItemChange, type Meaning, reachOf } from "./meaning";
import { useReview } from "./review-state";
import { PendingCard, ThreadCard } from "./thread-card";
import { useItemDetail } from "./use-change";
import { useUnsentText } from "./use-unsent-text";

/** One sentence, opening to its witness, or to each tool that it reaches and that tool's witness. */
export function MeaningRow({
  meaning,
  defaultOpen,
}: {
  meaning: Meaning;
  defaultOpen: boolean;
}): ReactNode {
  const { severity, sentence, effects } = meaning;
  const sole = effects.length === 1 ? effects[0] : undefined;
  const summary = (
    <BadgedSentence look={VERDICT_LOOKS[severity]} message={sentence}>
      <span className="mt-0.5 flex flex-wrap items-center gap-x-2 text-muted text-xs">
        {sole ? (
          <SubjectName subject={sole.item} />
        ) : (
          <PlainText className="font-medium">{reachOf(meaning)}</PlainText>
        )}
        <Ownership items={effects.map(({ item }) => item)} />
      </span>
    </BadgedSentence>
  );
  return (
    <Disclosure summary={summary} defaultOpen={defaultOpen}>
      {sole ? (
        <Evidence {...sole} sentence={sentence} />
      ) : (
        <Card>
          <ShowMore items={effects} first={6}>
            {(shown) =>
              shown.map((effect, index) => (
                <Disclosure
                  key={`${effect.item.key} ${changeKey(effect.change)}`}
                  summary={<EffectLine {...effect} />}
                  defaultOpen={index === 0 && severity !== "safe"}
                >
                  <Evidence {...effect} sentence={sentence} />
                </Disclosure>
              ))
            }
          </ShowMore>
        </Card>
      )}
    </Disclosure>
  );
}

function EffectLine({ item, change }: ItemChange): ReactNode {
  return (
    <span className="flex min-h-5 min-w-0 flex-1 flex-wrap items-center gap-x-2 text-xs">
      <SubjectName subject={item} />
      {change.side && (
        <span className="text-faint">in {change.side === "input" ? "calls" : "results"}</span>
      )}
      <span className="flex items-center gap-3 sm:ml-auto">
        <PlainText className="text-faint max-sm:hidden">{listOf(item.owners, "and", 2)}</PlainText>
        <Status {...VERDICT_LOOKS[change.severity]} className="sm:w-19" />
      </span>
    </span>
  );
}

/** Whose tools a change reaches, and who has approved for them. */
function Ownership({ items }: { items: ChangeItem[] }): ReactNode {
  const { requiredOwners } = useReview().change;
  const owners = [...new Set(items.flatMap((item) => item.owners))];
  const concerned = requiredOwners.filter((required) =>
    required.owners.some((owner) => owners.includes(owner)),
  );
  const approvers = new Set(
    concerned.flatMap(({ approvedBy }) => approvedBy.map(({ name }) => name)),
  );
  return (
    <>
      {owners.length > 0 && (
        <PlainText className="text-faint">{`owned by ${listOf(owners, "and", 3)}`}</PlainText>
      )}
      {approvers.size > 0 && (
        <PlainText className="text-success">{`approved by ${listOf([...approvers], "and", 2)}`}</PlainText>
      )}
    </>
  );
}

/** `sentence` is what the row above has already said. */
function Evidence({ item, change, sentence }: ItemChange & { sentence: string }): ReactNode {
  const review = useReview();
  const mayComment = useSession().can("changes:write");
  const anchor = { key: item.key, ...anchorOf(change) };
  const [unsent] = useUnsentText(anchor);
  const [isCommenting, setCommenting] = useState(unsent !== "");
  // The summary leaves out word-level diffs and documents.
  const detail = useItemDetail(review.change.number, item).data;
  const inFull = detail?.changes.find((other) => changeKey(other) === changeKey(change));
  const description = item.action === "added" && getAtPointer(detail?.after, "/description");
  const isHere = ({ key, pointer }: { key?: string | null; pointer: string }): boolean =>
    key === anchor.key && pointer === anchor.pointer;
  return (
    <>
      {typeof description === "string" ? (
        <PlainText className="text-muted">{description}</PlainText>
      ) : (
        change.message !== sentence && <Sentence>{change.message}</Sentence>
      )}
      <ChangeEvidence change={inFull ?? change}>
        <Button size="sm" variant="ghost" icon={FileDiff} onClick={() => review.showItem(item.key)}>
          See the diff
        </Button>
        {mayComment && (
          <Button
            size="sm"
            variant="ghost"
            icon={MessageSquarePlus}
            onClick={() => setCommenting(true)}
          >
            Comment
          </Button>
        )}
      </ChangeEvidence>
      {review.threads.filter(isHere).map((thread) => (
        <ThreadCard key={thread.id} thread={thread} />
      ))}
      {review.pending.filter(isHere).map((comment) => (
        <PendingCard key={comment.id} comment={comment} />
      ))}
      {isCommenting && <NewCommentForm anchor={anchor} onClose={() => setCommenting(false)} />}
    </>
  );
}
