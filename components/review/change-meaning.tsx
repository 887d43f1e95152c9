"use client";

import { FileDiff, MessageSquarePlus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { ChangeEvidence, ChangeSummaryLine, changeKey } from "@/components/contract/change-row";
import { SubjectName } from "@/components/contract/subject-name";
import { VERDICT_LOOKS } from "@/components/contract/verdict-badge";
import { useSession } from "@/components/shell/session";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Revealed } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { Progress } from "@/components/ui/states";
import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { mayBreak } from "@/lib/engine/diff/types";
import { countOf, listOf } from "@/lib/engine/text/phrases";
import { anchorOf, NewCommentForm } from "./comment-form";
import {
  countItems,
  headlineOf,
  type ItemChange,
  type Meaning,
  meaningsOf,
  sentenceOf,
} from "./meaning";
import { useReview } from "./review-state";
import { useItemDetail } from "./use-change";

const keyOf = ({ item, change }: ItemChange): string => `${item.key} ${changeKey(change)}`;

export function ChangeMeaning(): ReactNode {
  const { change, showItem } = useReview();
  const { items } = change;
  const meanings = useMemo(() => meaningsOf(items), [items]);
  const opensFirst = meanings
    .slice(0, 5)
    .find(([first]) => first.item.kind === "tool" && first.change.witness !== undefined);
  const opened =
    opensFirst ??
    meanings.find((meaning) => meaning.length === 1 && mayBreak(meaning[0].change.severity));
  const abridged = items.filter(({ changeCount, changes }) => changeCount > changes.length);

  return (
    <Section title="What changes">
      <Card>
        <Headline />
        <ShowMore items={meanings} first={12}>
          {(shown) =>
            shown.map((meaning) => (
              <MeaningRow
                key={keyOf(meaning[0])}
                meaning={meaning}
                defaultOpen={meaning === opened}
              />
            ))
          }
        </ShowMore>
        {abridged.length > 0 && (
          <Row className="flex-wrap gap-x-1! text-faint text-xs">
            The worst five of each are listed. The rest are with their diffs:
            {abridged.slice(0, 3).map((item) => (
              <Button key={item.key} size="sm" variant="ghost" onClick={() => showItem(item.key)}>
                <Revealed>{`${item.changeCount - item.changes.length} in ${item.name}`}</Revealed>
              </Button>
            ))}
            {abridged.length > 3 && `and in ${countOf(abridged.length - 3, "other")}`}
          </Row>
        )}
      </Card>
    </Section>
  );
}

function Headline(): ReactNode {
  const { verdict, items, checks } = useReview().change;
  if (checks === "running")
    return (
      <Progress className="px-3 py-2.5">
        Checking the latest edit. This is from the one before.
      </Progress>
    );
  if (items.length === 0)
    return <Row className="text-muted">Nothing differs from what is published.</Row>;
  if (!verdict)
    return <Row className="text-muted">The checks did not finish, so there is no verdict.</Row>;
  const { icon: Icon, tone } = VERDICT_LOOKS[verdict];
  return (
    <p className={`flex items-start gap-2 px-3 py-2.5 font-medium ${TONE_FILL[tone]}`}>
      <Icon className={`mt-0.75 size-3.5 shrink-0 ${TONE_TEXT[tone]}`} />
      {headlineOf(verdict, items)}
    </p>
  );
}

function MeaningRow({
  meaning,
  defaultOpen,
}: {
  meaning: Meaning;
  defaultOpen?: boolean;
}): ReactNode {
  const [first] = meaning;
  const summary = (
    <ChangeSummaryLine severity={first.change.severity} message={sentenceOf(meaning)}>
      <Impact items={meaning.map(({ item }) => item)} />
    </ChangeSummaryLine>
  );
  return (
    <Disclosure summary={summary} defaultOpen={defaultOpen}>
      {meaning.length === 1 ? (
        <Evidence {...first} />
      ) : (
        <Card>
          <ShowMore items={meaning} first={5}>
            {(shown) =>
              shown.map((one) => (
                <MeaningRow
                  key={keyOf(one)}
                  meaning={[one]}
                  defaultOpen={defaultOpen && one === first}
                />
              ))
            }
          </ShowMore>
        </Card>
      )}
    </Disclosure>
  );
}

/** Who a change reaches, and whether their owners have approved. */
function Impact({ items }: { items: ChangeItem[] }): ReactNode {
  const { requiredOwners } = useReview().change;
  const [first] = items;
  const owners = [...new Set(items.flatMap((item) => item.owners))];
  const concerned = requiredOwners.filter((required) =>
    required.owners.some((owner) => owners.includes(owner)),
  );
  const approvers = new Set(
    concerned.flatMap(({ approvedBy }) => approvedBy.map(({ name }) => name)),
  );
  return (
    <span className="mt-0.5 flex flex-wrap items-center gap-x-2 text-faint text-xs">
      {first && items.length === 1 ? (
        <SubjectName subject={first} className="text-muted" />
      ) : (
        <span className="font-medium text-muted">{countItems(items)}</span>
      )}
      {owners.length > 0 && (
        <span>
          <Revealed>{`owned by ${listOf(owners, "and", 3)}`}</Revealed>
        </span>
      )}
      {approvers.size > 0 && (
        <span className="text-success">
          <Revealed>{`approved by ${listOf([...approvers], "and", 2)}`}</Revealed>
        </span>
      )}
    </span>
  );
}

function Evidence({ item, change }: ItemChange): ReactNode {
  const review = useReview();
  const mayComment = useSession().can("changes:write");
  const [isCommenting, setCommenting] = useState(false);
  // The summary leaves out word-level diffs.
  const inFull = useItemDetail(review.change.number, item).data?.changes.find(
    (other) => changeKey(other) === changeKey(change),
  );
  return (
    <>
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
      {isCommenting && (
        <NewCommentForm
          anchor={{ key: item.key, ...anchorOf(change) }}
          onClose={() => setCommenting(false)}
        />
      )}
    </>
  );
}
