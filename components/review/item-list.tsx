"use client";

import { type ReactNode, useState } from "react";
import { DiffLayoutSwitch } from "@/components/contract/diff-layout";
import { Checkbox, SearchInput } from "@/components/ui/field";
import { hasWords } from "@/components/ui/has-words";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { withCommas } from "@/lib/engine/text/phrases";
import { ItemPanel } from "./item-panel";
import { useReview } from "./review-state";

/** Up to this many items are few enough to take in at a glance, and need no filter. */
const FEW = 8;
const FIRST_SHOWN = 20;

export function ItemList(): ReactNode {
  const { change, isViewed, focus } = useReview();
  const [filter, setFilter] = useState("");
  const [hidesViewed, setHidesViewed] = useState(false);
  const { items } = change;
  if (items.length === 0) return null;

  const edited = items.filter(({ action }) => action !== "affected");
  const ordered = [...edited, ...items.filter(({ action }) => action === "affected")];
  // Each open diff is an editor, so only the first few start open.
  const opened = edited.slice(0, edited.length <= FEW ? 3 : 1);
  const matches = ordered.filter(
    (item) =>
      item.key === focus?.key || (hasWords(item.key, filter) && !(hidesViewed && isViewed(item))),
  );

  return (
    <Section
      title="Diff"
      action={
        <>
          <span className="text-faint text-xs tabular-nums">
            {items.filter(isViewed).length} of {withCommas(items.length)} viewed
          </span>
          <DiffLayoutSwitch />
        </>
      }
    >
      <Card>
        {items.length > FEW && (
          <Row className="px-2!">
            <SearchInput
              label="Filter by name"
              value={filter}
              onChange={({ target }) => setFilter(target.value)}
            />
            <Checkbox
              label="Hide viewed"
              checked={hidesViewed}
              onChange={({ target }) => setHidesViewed(target.checked)}
              className="shrink-0 text-muted"
            />
          </Row>
        )}
        {matches.length === 0 && <Row className="text-faint">Nothing is left to show.</Row>}
        <ShowMore
          items={matches}
          first={Math.max(FIRST_SHOWN, matches.findIndex(({ key }) => key === focus?.key) + 1)}
        >
          {(shown) =>
            shown.map((item) => (
              <ItemPanel key={item.key} item={item} startsOpen={opened.includes(item)} />
            ))
          }
        </ShowMore>
      </Card>
    </Section>
  );
}
