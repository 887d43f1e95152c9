"use client";

import { type ReactNode, useMemo } from "react";
import { VERDICT_LOOKS } from "@/components/contract/verdict-badge";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Revealed } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { Progress } from "@/components/ui/states";
import { countOf } from "@/lib/engine/text/phrases";
import { headlineOf, meaningsOf } from "./meaning";
import { MeaningRow } from "./meaning-row";
import { useReview } from "./review-state";

export function ChangeMeaning(): ReactNode {
  const { change, showItem } = useReview();
  const { items } = change;
  const meanings = useMemo(() => meaningsOf(items), [items]);
  const abridged = items.filter(({ changeCount, changes }) => changeCount > changes.length);

  return (
    <Section title="What changes">
      <Card>
        <Headline />
        <ShowMore items={meanings} first={12}>
          {(shown) =>
            shown.map((meaning, index) => (
              <MeaningRow
                key={meaning.id}
                meaning={meaning}
                defaultOpen={index === 0 && meaning.severity !== "safe"}
              />
            ))
          }
        </ShowMore>
        {abridged.length > 0 && (
          <Row className="flex-wrap gap-x-1! text-faint text-xs">
            Further changes are listed with their diffs:
            {abridged.slice(0, 3).map((item) => (
              <Button key={item.key} size="sm" variant="ghost" onClick={() => showItem(item.key)}>
                <Revealed>{`${item.changeCount - item.changes.length} more in ${item.name}`}</Revealed>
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
