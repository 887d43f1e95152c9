"use client";

import { type ReactNode, useState } from "react";
import { withCommas } from "@/lib/engine/text/phrases";
import { Button } from "./button";
import { SearchInput } from "./field";
import { hasWords } from "./has-words";
import { Revealed } from "./plain-text";
import { Name, Row } from "./row";
import { Card } from "./section";
import { ShowMore } from "./show-more";

interface Pickable {
  id: string;
  label: string;
  detail?: string;
  aside?: ReactNode;
}

interface PickListProps {
  /** Such as "tools". */
  noun: string;
  items: Pickable[];
  picked: ReadonlySet<string>;
  onChange: (picked: Set<string>) => void;
}

/** A long list of checkboxes. "All" and "None" act on what the filter leaves. */
export function PickList({ noun, items, picked, onChange }: PickListProps): ReactNode {
  const [filter, setFilter] = useState("");
  const matches = items.filter(({ label, detail = "" }) => hasWords(`${label} ${detail}`, filter));

  function mark(changed: Pickable[], isPicked: boolean): void {
    const next = new Set(picked);
    for (const { id } of changed) next[isPicked ? "add" : "delete"](id);
    onChange(next);
  }

  return (
    <Card>
      <Row className="gap-x-1! bg-sunken pr-2! pl-2!">
        <SearchInput
          label={`Filter ${noun}`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <span role="status" className="mr-1 ml-auto shrink-0 pl-2 text-faint text-xs tabular-nums">
          {withCommas(picked.size)} of {withCommas(items.length)}
        </span>
        <Button size="sm" variant="ghost" onClick={() => mark(matches, true)}>
          All
        </Button>
        <Button size="sm" variant="ghost" onClick={() => mark(matches, false)}>
          None
        </Button>
      </Row>
      <div className="max-h-96 overflow-y-auto py-1">
        {matches.length === 0 && <Row className="text-faint">Nothing matches.</Row>}
        <ShowMore items={matches} first={200}>
          {(shown) =>
            shown.map((item) => (
              <label
                key={item.id}
                className="flex h-8 cursor-pointer items-center gap-3 px-4 hover:bg-sunken"
              >
                <input
                  type="checkbox"
                  data-row
                  aria-label={item.label}
                  checked={picked.has(item.id)}
                  onChange={({ target }) => mark([item], target.checked)}
                  className="size-3.5 shrink-0 accent-accent-solid"
                />
                <Name className="max-sm:flex-1 sm:w-72 sm:shrink-0">{item.label}</Name>
                <span className="min-w-0 flex-1 truncate text-muted max-sm:hidden">
                  <Revealed>{item.detail ?? ""}</Revealed>
                </span>
                {item.aside}
              </label>
            ))
          }
        </ShowMore>
      </div>
    </Card>
  );
}
